using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Threading.Tasks;

namespace Groundwork
{
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    delegate void NativeTask(IntPtr context, int first, int end);

    /// <summary>A loop of a step, whose ranges may run at once on any threads.</summary>
    public struct Job
    {
        internal NativeTask Task;
        internal IntPtr Context;

        /// <summary>How many items it has.</summary>
        public int Count { get; internal set; }

        /// <summary>The fewest items that are worth a range of their own.</summary>
        public int MinRange { get; internal set; }

        /// <summary>Does the items from <paramref name="first"/> up to <paramref name="end"/>.</summary>
        public void Run(int first, int end)
        {
            if (first < 0 || end < first || end > Count)
            {
                throw new ArgumentOutOfRangeException(nameof(end), $"{first} to {end} is no range of {Count} items");
            }
            Task(Context, first, end);
        }
    }

    /// <summary>The scene as it stands now: the level and its tiles, parts, bodies, characters and targets.</summary>
    public sealed unsafe partial class LevelSpace
    {
        // Kept here, since the library holds only a weak handle to it.
        internal JobHook Jobs { get; private set; }

        /// <summary>
        /// Hands the loops of each step to the game's job system. No result depends on it.
        /// </summary>
        /// <param name="workerCount">How many threads run them, the one that steps included.</param>
        /// <param name="run">
        /// Runs each item once, and returns when all are done. It must not throw. Null goes back to one thread.
        /// </param>
        public void SetJobs(int workerCount, Action<Job> run)
        {
            JobHook hook = run == null ? null : new JobHook(run);
            NativeJobs native = hook?.Describe(workerCount) ?? default(NativeJobs);
            NativeError error;
            using (var space = new Lease(this))
            {
                GroundworkException.Check(
                    Native.gw_space_set_jobs(space.Pointer, hook == null ? null : &native, &error), &error);
            }
            Jobs = hook;
        }

        /// <summary>Runs those loops on .NET's thread pool, which makes a little garbage in each step.</summary>
        public void SetJobs(int workerCount) => SetJobs(workerCount, job =>
        {
            long ranges = Math.Max(1, Math.Min(workerCount, job.Count / Math.Max(job.MinRange, 1)));
            Parallel.For(0, ranges, i => job.Run((int)(job.Count * i / ranges), (int)(job.Count * (i + 1) / ranges)));
        });
    }

    /// <summary>The callbacks of gw_jobs. They are static, since IL2CPP can call back no other kind.</summary>
    sealed class JobHook
    {
        static readonly EnqueueCallback KeptEnqueue = Enqueue;
        static readonly FinishCallback KeptFinish = Finish;

        readonly Action<Job> run;
        readonly Dictionary<long, NativeTask> tasks = new Dictionary<long, NativeTask>();
        GCHandle self;

        public JobHook(Action<Job> run)
        {
            this.run = run;
            self = GCHandle.Alloc(this, GCHandleType.Weak);
        }

        ~JobHook()
        {
            self.Free();
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate IntPtr EnqueueCallback(IntPtr context, IntPtr task, IntPtr taskContext, int count, int minRange);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void FinishCallback(IntPtr context, IntPtr handle);

        public NativeJobs Describe(int workerCount) => new NativeJobs
        {
            Enqueue = Marshal.GetFunctionPointerForDelegate(KeptEnqueue),
            Finish = Marshal.GetFunctionPointerForDelegate(KeptFinish),
            Context = GCHandle.ToIntPtr(self),
            WorkerCount = workerCount,
        };

#if ENABLE_IL2CPP
        [AOT.MonoPInvokeCallback(typeof(EnqueueCallback))]
#endif
        static IntPtr Enqueue(IntPtr context, IntPtr task, IntPtr taskContext, int count, int minRange)
        {
            var hook = (JobHook)GCHandle.FromIntPtr(context).Target;
            if (!hook.tasks.TryGetValue((long)task, out NativeTask callable))
            {
                hook.tasks.Add((long)task, callable = Marshal.GetDelegateForFunctionPointer<NativeTask>(task));
            }
            hook.run(new Job { Task = callable, Context = taskContext, Count = count, MinRange = minRange });
            return IntPtr.Zero;
        }

        // Enqueue has run all of the loop already.
#if ENABLE_IL2CPP
        [AOT.MonoPInvokeCallback(typeof(FinishCallback))]
#endif
        static void Finish(IntPtr context, IntPtr handle) { }
    }
}
