using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Groundwork
{
    /// <summary>
    /// An object of the native library. Dispose of them in any order: one that another borrows, as
    /// a world does its level, is freed only after that other.
    /// </summary>
    public abstract class NativeObject : SafeHandle
    {
        // What it was made from, and what calls have lent to it or to its views since.
        readonly List<NativeObject> kept = new List<NativeObject>();
        readonly HashSet<Tuple<Type, NativeObject>> loans = new HashSet<Tuple<Type, NativeObject>>();

        // Set for a view: a world's space or system, which the world frees.
        readonly NativeObject owner;

        internal NativeObject() : base(IntPtr.Zero, true) { }

        internal NativeObject(NativeObject owner, IntPtr view) : this()
        {
            SetHandle(view);
            // A system that the world leaves out is never released, so it must hold nothing.
            Keep(IsInvalid ? null : owner);
            this.owner = owner;
        }

        /// <inheritdoc/>
        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>Whether it is a system that its world's <c>Config.Systems</c> leaves out.</summary>
        public bool IsLeftOut => owner != null && IsInvalid;

        /// <summary>Whether its use has ended. Its memory may outlive that, while another borrows it.</summary>
        public bool IsDisposed { get; private set; }

        internal abstract void Destroy();

        internal virtual void DisposeViews() { }

        /// <summary>Keeps <paramref name="other"/> in memory for as long as this is.</summary>
        internal void Keep(NativeObject other)
        {
            if (other != null)
            {
                kept.Add(Held(other));
            }
        }

        /// <summary>Keeps it until <see cref="EndLoan"/>. A world's space and systems each have their own loans.</summary>
        internal void Borrow(NativeObject other)
        {
            if (other != null && (owner ?? this).loans.Add(Tuple.Create(GetType(), other)))
            {
                Held(other);
            }
        }

        /// <summary>As <see cref="Borrow"/>, on behalf of the space that this system was made on.</summary>
        internal void LendToSpace(NativeObject other) => (owner is World world ? world.Space : kept[0]).Borrow(other);

        internal void EndLoan(NativeObject other)
        {
            if ((owner ?? this).loans.Remove(Tuple.Create(GetType(), other)))
            {
                other.DangerousRelease();
            }
        }

        internal void RefuseIfView()
        {
            if (owner != null)
            {
                throw new InvalidOperationException(
                    $"This {GetType().Name} belongs to a world: step the world instead.");
            }
        }

        /// <inheritdoc/>
        protected override void Dispose(bool disposing)
        {
            if (disposing && owner != null && !owner.IsDisposed)
            {
                return;
            }
            IsDisposed = true;
            if (disposing)
            {
                DisposeViews();
            }
            base.Dispose(disposing);
        }

        /// <inheritdoc/>
        protected override bool ReleaseHandle()
        {
            if (owner == null)
            {
                Destroy();
            }
            foreach (NativeObject other in kept.Concat(loans.Select(loan => loan.Item2)))
            {
                other.DangerousRelease();
            }
            return true;
        }

        static NativeObject Held(NativeObject other)
        {
            bool added = false;
            other.DangerousAddRef(ref added);
            return other;
        }
    }

    /// <summary>Holds an object for one call, against the collector and other threads.</summary>
    internal struct Lease : IDisposable
    {
        readonly NativeObject held;

        /// <summary>Null passes as NULL, which the library takes or refuses by name.</summary>
        /// <remarks>A loan may end after its object is disposed, which is in memory until then.</remarks>
        public Lease(NativeObject held, bool evenIfDisposed = false)
        {
            if (held != null)
            {
                if (held.IsDisposed && !evenIfDisposed)
                {
                    throw new ObjectDisposedException(held.GetType().Name);
                }
                if (held.IsInvalid)
                {
                    throw new GroundworkException(
                        ResultCode.NotFound, "systems", $"systems leaves this world's {held.GetType().Name} out");
                }
                bool added = false;
                held.DangerousAddRef(ref added);
            }
            this.held = held;
        }

        public IntPtr Pointer => held == null ? IntPtr.Zero : held.DangerousGetHandle();

        public void Dispose() => held?.DangerousRelease();
    }
}
