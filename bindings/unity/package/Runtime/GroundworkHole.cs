using UnityEngine;

namespace Groundwork.Components
{
    /// <summary>A hole that slides over the ground and swallows each GroundworkProp that fits.</summary>
    [DisallowMultipleComponent, AddComponentMenu("Groundwork/Hole")]
    public sealed class GroundworkHole : GroundworkBehaviour
    {
        public HoleParams Hole = new HoleParams();

        Vector3 before;

        /// <summary>For <c>World.Hole</c>, and to pick its events.</summary>
        public HoleId Id { get; private set; }

        /// <summary>Its radius, score and so on, as of the last tick.</summary>
        public HoleState State => World.Hole.GetState(Id);

        /// <summary>Slides at this velocity until the next call.</summary>
        public void Steer(Vector3 velocity) => World.Hole.SetVelocity(Id, velocity);

        /// <summary>Moves it at once. Setting its transform does not.</summary>
        public void Teleport(Vector3 position)
        {
            World.Hole.SetPosition(Id, position);
            BeforeStep();
        }

        public override void Retune() => World.Hole.SetParams(Id, Hole);

        internal override void Add()
        {
            Id = World.Hole.Add(transform.position, Hole);
            Host.Holes.Add(Id, this);
            BeforeStep();
        }

        internal override void Remove()
        {
            Host.Holes.Remove(Id);
            World.Hole.Remove(Id);
        }

        internal override void BeforeStep() => before = State.Position;

        internal void Swallow()
        {
            Leave();
            if (Application.isPlaying)
            {
                gameObject.SetActive(false);
            }
        }

        void Update()
        {
            if (IsInWorld)
            {
                transform.position = Vector3.Lerp(before, State.Position, Host.Alpha);
            }
        }

        void OnDrawGizmosSelected() => DebugGizmos.Reach(transform.position, Hole.Radius, new Color(0.7f, 0.2f, 1));
    }
}
