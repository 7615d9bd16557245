using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Groundwork
{
    /// <summary>
    /// An object of the native library. Dispose of them in any order: one that another borrows, as
    /// a world does its level, is freed only after that other.
    /// </summary>
    public abstract class NativeObject : SafeHandle
    {
        readonly List<NativeObject> borrowed = new List<NativeObject>();

        // Set for a view: a world's space or system, which the world frees.
        readonly NativeObject owner;

        internal NativeObject() : base(IntPtr.Zero, true) { }

        internal NativeObject(NativeObject owner, IntPtr view) : this()
        {
            SetHandle(view);
            Borrow(owner);
            this.owner = owner;
        }

        /// <inheritdoc/>
        public override bool IsInvalid => handle == IntPtr.Zero;

        internal bool IsDisposed { get; private set; }

        internal abstract void Destroy();

        internal virtual void DisposeViews() { }

        /// <summary>Keeps <paramref name="other"/> in memory for as long as this is.</summary>
        internal void Borrow(NativeObject other)
        {
            if (owner != null)
            {
                owner.Borrow(other);
            }
            else if (other != null && !borrowed.Contains(other))
            {
                bool added = false;
                other.DangerousAddRef(ref added);
                borrowed.Add(other);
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
            foreach (NativeObject other in borrowed)
            {
                other.DangerousRelease();
            }
            return true;
        }
    }

    /// <summary>Holds an object for one call, against the collector and other threads.</summary>
    internal struct Lease : IDisposable
    {
        readonly NativeObject held;

        /// <summary>Null passes as NULL, which the library takes or refuses by name.</summary>
        public Lease(NativeObject held)
        {
            if (held != null)
            {
                if (held.IsDisposed)
                {
                    throw new ObjectDisposedException(held.GetType().Name);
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
