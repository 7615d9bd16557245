using UnityEngine;
using UnityEngine.Events;

namespace Groundwork.Components
{
    /// <summary>A rigid body that the mechanics know and holes can swallow, shaped by its colliders.</summary>
    [RequireComponent(typeof(Rigidbody)), DisallowMultipleComponent, AddComponentMenu("Groundwork/Prop")]
    public sealed class GroundworkProp : GroundworkThing
    {
        [Tooltip("Multiplies its area, for a hole's growth and score."), Range(0, 1000)]
        public float Worth = 1;

        [Tooltip("Called when a hole has taken it, just before it is deactivated.")]
        public UnityEvent Swallowed = new UnityEvent();

        Rigidbody body;
        Collider[] colliders;
        Vector3 center;
        Hulls hulls;

        // What the world was last told.
        RigidPose pose;
        bool isHeld;

        // How it stood before the step of physics that carries out its order.
        BodyMotion? ordered;

        // What it had of its own before a hole took charge.
        int[] ownLayers;
        int ownExclusions;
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

        BodyMotion Motion => new BodyMotion
        {
            Pose = new RigidPose(body.position + body.rotation * center, body.rotation),
            Velocity = Velocity,
            Spin = body.angularVelocity,
        };

        internal override Thing AddThing()
        {
            body = GetComponent<Rigidbody>();
            colliders = SceneGeometry.CollidersOf(body);
            ownLayers = new int[colliders.Length];
            isHeld = false;
            BodyParams shape = SceneGeometry.BodyOf(body, colliders, out center, out hulls);
            shape.Worth = Worth;
            pose = new RigidPose(transform.position + transform.rotation * center, transform.rotation);
            using (hulls)
            {
                return Id = hulls == null ? World.Space.AddBody(pose, shape) : World.Space.AddHullsBody(hulls, pose, shape);
            }
        }

        internal override void RemoveThing()
        {
            EnterPhase(BodyPhase.Clear);
            ordered = null;
            try
            {
                World.Space.RemoveBody(Id);
            }
            finally
            {
                // Also when it was swallowed, and its handle is stale.
                if (hulls != null)
                {
                    World.Space.ReleaseHulls(hulls);
                }
            }
        }

        // Physics has run since the last order, so this is the moment just after its step.
        internal override void BeforeStep()
        {
            if (!Application.isPlaying)
            {
                return;
            }
            if (ordered.HasValue && !body.isKinematic)
            {
                Apply(World.Hole.CorrectBodyMotion(Id, ordered.Value, Motion, Time.fixedDeltaTime));
            }
            ordered = null;
            if (isHeld != body.isKinematic && !World.Hole.IsLeftOut)
            {
                World.Hole.SetBodyHeld(Id, isHeld = body.isKinematic);
            }
            RigidPose now = Motion.Pose;
            if (!now.Position.Equals(pose.Position) || !now.Rotation.Equals(pose.Rotation))
            {
                World.Space.SetBodyPose(Id, pose = now);
            }
        }

        internal void Obey(BodyOrder order)
        {
            EnterPhase(order.Phase);
            if (body.isKinematic || order.Phase == BodyPhase.Swallowed)
            {
                return;
            }
            if (order.Wake)
            {
                body.WakeUp();
            }
            if (order.Pull.Length > 0)
            {
                body.AddForceAtPosition(order.Pull * body.mass, order.PullPoint);
            }
            ordered = Motion;
        }

        internal override void Hear(GameEvent happened)
        {
            if (happened.Type == GameEventType.Swallow)
            {
                Swallow(Swallowed);
            }
        }

        void Apply(BodyCorrection correction)
        {
            if (correction.SetPose)
            {
                body.rotation = correction.Motion.Pose.Rotation;
                body.position = correction.Motion.Pose.Position - body.rotation * center;
            }
            if (correction.SetVelocity)
            {
                Velocity = correction.Motion.Velocity;
                body.angularVelocity = correction.Motion.Spin;
            }
        }

        void EnterPhase(BodyPhase phase)
        {
            bool wasBusy = isBusy;
            isBusy = phase != BodyPhase.Clear;
            if (isBusy && !wasBusy)
            {
                ownExclusions = body.excludeLayers;
                for (int i = 0; i < colliders.Length; i++)
                {
                    ownLayers[i] = colliders[i] != null ? colliders[i].gameObject.layer : 0;
                }
            }
            if (!isBusy && !wasBusy)
            {
                return;
            }
            body.excludeLayers = ownExclusions | Host.Layers.IgnoredBy(phase);
            for (int i = 0; i < colliders.Length; i++)
            {
                if (colliders[i] != null)
                {
                    colliders[i].gameObject.layer = isBusy ? Host.Layers.BusyLayer : ownLayers[i];
                }
            }
        }
    }
}
