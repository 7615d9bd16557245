using System;
using UnityEngine;
using UnityEngine.Events;

namespace Groundwork.Components
{
    /// <summary>
    /// A component that is in the world while both are enabled. In an edit-mode preview it joins
    /// too, and must then leave the scene as it is.
    /// </summary>
    public abstract class GroundworkBehaviour : MonoBehaviour
    {
        /// <summary>Whether it is in a world. The console says why not, if it was refused.</summary>
        public bool IsInWorld => !ReferenceEquals(Host, null);

        internal GroundworkWorld Host { get; private set; }

        internal World World => IsInWorld
            ? Host.World
            : throw new InvalidOperationException($"{name} is in no GroundworkWorld: enable both first.");

        /// <summary>Applies changes made by a script to its parameters.</summary>
        public virtual void Retune() { }

        internal virtual void Add() { }

        internal virtual void Remove() { }

        internal virtual void BeforeStep() { }

        /// <summary>Whether it was added to something that has since left or been replaced.</summary>
        internal virtual bool IsOutOfDate => false;

        /// <summary>Shows what it does, for a preview.</summary>
        internal virtual void Demonstrate() { }

        internal virtual void Draw(WorldDrawer drawer) { }

        internal void Join(GroundworkWorld host)
        {
            if (IsInWorld || host == null || !enabled)
            {
                return;
            }
            Host = host;
            if (Attempt(Add))
            {
                host.Members.Add(this);
            }
            else
            {
                Host = null;
            }
        }

        internal void Leave()
        {
            if (!IsInWorld)
            {
                return;
            }
            try
            {
                Remove();
            }
            catch (GroundworkException refusal) when (refusal.Code == ResultCode.Stale)
            {
                // It was swallowed, or a restored snapshot is from before its time.
            }
            Host.Members.Remove(this);
            Host = null;
        }

        /// <summary>One thing that has fallen out of range must not stop every step.</summary>
        internal void PrepareOrLeave()
        {
            if (IsOutOfDate)
            {
                GroundworkWorld host = Host;
                Leave();
                Join(host);
                return;
            }
            try
            {
                BeforeStep();
            }
            catch (GroundworkException refusal)
            {
                Debug.LogError($"{name} has left the world: {refusal.Message}", this);
                Leave();
            }
        }

        /// <summary>None for a component that is missing, destroyed or out of the world.</summary>
        internal static Thing ThingOf(GroundworkThing other) => other != null ? other.Thing : default(Thing);

        /// <summary>The thing of a component on this object, which joins first. None if it cannot.</summary>
        internal Thing Joined(GroundworkThing other)
        {
            if (other != null)
            {
                other.Join(Host);
            }
            return ThingOf(other);
        }

        /// <summary>A hole has taken it.</summary>
        internal void Swallow(UnityEvent swallowed)
        {
            Leave();
            if (Application.isPlaying)
            {
                swallowed.Invoke();
                gameObject.SetActive(false);
            }
        }

        /// <summary>Logs a refusal against this object, so that a click on it leads here.</summary>
        internal bool Attempt(Action work)
        {
            try
            {
                work();
                return true;
            }
            catch (Exception refusal) when (refusal is GroundworkException || refusal is MissingComponentException)
            {
                Debug.LogError($"{name}: {refusal.Message}", this);
                return false;
            }
        }

        protected void OnEnable() => Join(GroundworkWorld.Current);

        protected void OnDisable() => Leave();

        protected void OnValidate()
        {
            if (IsInWorld && Application.isPlaying)
            {
                Attempt(Retune);
            }
        }
    }
}
