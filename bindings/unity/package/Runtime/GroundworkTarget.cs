using UnityEngine;
using UnityEngine.Events;

namespace Groundwork.Components
{
    /// <summary>
    /// Something that fire burns and lightning strikes. Its health is the game's. On the same object as
    /// a part, a prop or a jumper it rides that, which then never hides it.
    /// </summary>
    [AddComponentMenu("Groundwork/Target")]
    public sealed class GroundworkTarget : GroundworkThing
    {
        [Tooltip("Its centre, in the object's own space. Keep it off the ground.")]
        public Vector3 Center;

        [Tooltip("Takes the shape of the part, prop or jumper on this object, in place of its own.")]
        public bool TakesShape;

        public TargetParams Target = new TargetParams();

        [Tooltip("Called with the amount.")]
        public UnityEvent<float> Damaged = new UnityEvent<float>();

        GroundworkThing owner;
        Thing ridden;

        /// <summary>For <c>World.Space</c>, and to pick its events.</summary>
        public TargetId Id { get; private set; }

        /// <summary>Its centre, in the world.</summary>
        public Vector3 Position => transform.TransformPoint(Center);

        internal override bool IsOutOfDate => ThingOf(owner) != ridden;

        public override void Retune()
        {
            World.Space.SetTargetParams(Id, Target);
            Ride();
        }

        internal override Thing AddThing()
        {
            owner = GetComponent<GroundworkTile>() == null ? SceneGeometry.SolidOn(this) : null;
            ridden = Joined(owner);
            Id = World.Space.AddTarget(Position, Target);
            Ride();
            return Id;
        }

        internal override void RemoveThing() => World.Space.RemoveTarget(Id);

        internal override void BeforeStep()
        {
            if (ridden.IsNone)
            {
                World.Space.SetTargetPose(Id, new RigidPose(Position, transform.rotation));
            }
        }

        internal override void Hear(GameEvent happened)
        {
            if (happened.Type == GameEventType.Damage)
            {
                Damaged.Invoke(happened.Amount);
            }
        }

        void Ride()
        {
            World.Space.SetTargetPose(Id, new RigidPose(Position, transform.rotation));
            World.Space.AttachTarget(Id, ridden, TakesShape && !ridden.IsNone);
        }

        void Reset() => TakesShape = true;

        void OnDrawGizmosSelected() => DebugGizmos.Reach(Position, Target.Radius, new Color(1, 0.3f, 0.3f));
    }
}
