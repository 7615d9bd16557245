using UnityEngine;
using UnityEngine.Events;

namespace Groundwork.Components
{
    /// <summary>Something that fire burns and lightning strikes. Its health is the game's.</summary>
    [AddComponentMenu("Groundwork/Target")]
    public sealed class GroundworkTarget : GroundworkBehaviour
    {
        [Tooltip("Its centre, in the object's own space. Keep it off the ground.")]
        public Vector3 Center;

        public TargetParams Target = new TargetParams();

        [Tooltip("Called with the amount.")]
        public UnityEvent<float> Damaged = new UnityEvent<float>();

        /// <summary>For <c>World.Space</c>, and to pick its events.</summary>
        public TargetId Id { get; private set; }

        /// <summary>Its centre, in the world.</summary>
        public Vector3 Position => transform.TransformPoint(Center);

        public override void Retune() => World.Space.SetTargetParams(Id, Target);

        internal override void Add()
        {
            Id = World.Space.AddTarget(Position, Target);
            Host.Targets.Add(Id, this);
        }

        internal override void Remove()
        {
            Host.Targets.Remove(Id);
            World.Space.RemoveTarget(Id);
        }

        internal override void BeforeStep() => World.Space.SetTargetPosition(Id, Position);

        void OnDrawGizmosSelected() => DebugGizmos.Reach(Position, Target.Radius, new Color(1, 0.3f, 0.3f));
    }
}
