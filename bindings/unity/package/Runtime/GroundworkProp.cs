using Groundwork.Hosting;
using UnityEngine;
using UnityEngine.Events;

namespace Groundwork.Components
{
    /// <summary>A rigid body that holes can swallow, shaped by the collider on the same object.</summary>
    [RequireComponent(typeof(Rigidbody)), DisallowMultipleComponent, AddComponentMenu("Groundwork/Prop")]
    public sealed class GroundworkProp : GroundworkBehaviour
    {
        [Tooltip("Multiplies its area, for a hole's growth and score."), Range(0, 1000)]
        public float Worth = 1;

        [Tooltip("Called when a hole has taken it, just before it is deactivated.")]
        public UnityEvent Swallowed = new UnityEvent();

        Rigidbody body;
        Vector3 center;
        BodyRestraint? restraint;

        // What it had of its own before a hole took charge.
        int ownLayer, ownExclusions;
        bool isBusy;

        /// <summary>For <c>World.Hole</c>, and to pick its events.</summary>
        public BodyId Id { get; private set; }

        Vector3 Velocity
        {
#if UNITY_6000_0_OR_NEWER
            get { return body.linearVelocity; }
            set { body.linearVelocity = value; }
#else
            get { return body.velocity; }
            set { body.velocity = value; }
#endif
        }

        internal override void Add()
        {
            body = GetComponent<Rigidbody>();
            BodyParams shape = SceneGeometry.BodyOf(GetComponent<Collider>(), out center);
            shape.Worth = Worth;
            Id = World.Hole.AddBody(PoseAt(transform.position, transform.rotation), shape);
            Host.Props.Add(Id, this);
        }

        internal override void Remove()
        {
            EnterPhase(BodyPhase.Clear);
            restraint = null;
            Host.Props.Remove(Id);
            World.Hole.RemoveBody(Id);
        }

        // Physics has run since the last order, so this is the moment just after its step.
        internal override void BeforeStep()
        {
            if (!Application.isPlaying)
            {
                return;
            }
            Vec3 position = body.position, velocity = Velocity;
            if (restraint.HasValue && !body.isKinematic && restraint.Value.Apply(ref position, ref velocity))
            {
                body.position = position;
                Velocity = velocity;
            }
            restraint = null;
            World.Hole.SetBodyHeld(Id, body.isKinematic);
            World.Hole.SetBodyPose(Id, PoseAt(position, body.rotation));
        }

        internal void Obey(BodyOrder order)
        {
            EnterPhase(order.Phase);
            if (body.isKinematic)
            {
                return;
            }
            if (order.Wake)
            {
                body.WakeUp();
            }
            if (order.Phase == BodyPhase.Lifting)
            {
                // Less what gravity is about to add.
                Velocity = Vector3.up * order.Lift - Physics.gravity * (body.useGravity ? Time.fixedDeltaTime : 0);
                body.angularVelocity = Vector3.zero;
            }
            else if (order.Pull.Length > 0)
            {
                body.AddForceAtPosition(order.Pull * body.mass, order.PullPoint);
            }
            restraint = new BodyRestraint(order, body.position, Velocity, Time.fixedDeltaTime);
        }

        internal void Swallow()
        {
            Leave();
            Swallowed.Invoke();
            gameObject.SetActive(false);
        }

        RigidPose PoseAt(Vector3 position, Quaternion rotation) =>
            new RigidPose(position + rotation * center, rotation);

        void EnterPhase(BodyPhase phase)
        {
            bool wasBusy = isBusy;
            isBusy = phase != BodyPhase.Clear;
            if (isBusy && !wasBusy)
            {
                ownLayer = gameObject.layer;
                ownExclusions = body.excludeLayers;
            }
            if (isBusy || wasBusy)
            {
                gameObject.layer = isBusy ? Host.Layers.BusyLayer : ownLayer;
                body.excludeLayers = ownExclusions | Host.Layers.IgnoredBy(phase);
            }
        }
    }
}
