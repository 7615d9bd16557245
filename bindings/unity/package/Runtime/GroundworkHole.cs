using UnityEngine;
using UnityEngine.Events;

namespace Groundwork.Components
{
    /// <summary>A hole that slides over the ground and swallows each GroundworkProp that fits.</summary>
    [DisallowMultipleComponent, AddComponentMenu("Groundwork/Hole")]
    public sealed class GroundworkHole : GroundworkBehaviour
    {
        public HoleParams Hole = new HoleParams();

        [Tooltip("Of its rim, to tell the players of a match apart. Black gives the usual glow.")]
        public Color RimColor = new Color(0, 0, 0);

        [Tooltip("Called when a larger hole has taken it. With no Respawn Time, it is then deactivated.")]
        public UnityEvent Swallowed = new UnityEvent();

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

        /// <summary>For a new round: it has its first radius and no score, and stays where it is.</summary>
        public void NewRound() => World.Hole.Reset(Id);

        /// <summary>Opens it here now, with its first radius and its protection. It keeps its score.</summary>
        public void Respawn(Vector3 position)
        {
            World.Hole.Respawn(Id, position);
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

        internal void BeSwallowed()
        {
            if (Hole.RespawnTime == 0)
            {
                Swallow(Swallowed);
            }
            else if (Application.isPlaying)
            {
                Swallowed.Invoke();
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
