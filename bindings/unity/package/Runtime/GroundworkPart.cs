using UnityEngine;

namespace Groundwork.Components
{
    /// <summary>A door or a lift: the colliders on and under this object, as a part that moves with it.</summary>
    [DisallowMultipleComponent, AddComponentMenu("Groundwork/Part")]
    public sealed class GroundworkPart : GroundworkThing
    {
        // Kept while it is disabled, so that a snapshot from when it was enabled still restores.
        Level shape;
        World shapeWorld;

        /// <summary>For <c>World.Space</c>, and to tell its hits.</summary>
        public PartId Id { get; private set; }

        internal Level Shape => shape;

        RigidPose Pose => new RigidPose(transform.position, transform.rotation);

        internal override Thing AddThing()
        {
            if (shapeWorld != World)
            {
                shape?.Dispose();
                shapeWorld = null;
                shape = SceneGeometry.ShapeOf(this);
                World.Space.AddShape(shape);
                shapeWorld = World;
            }
            return Id = World.Space.AddPart(shape, Pose);
        }

        internal override void RemoveThing() => World.Space.RemovePart(Id);

        internal override void BeforeStep() => World.Space.SetPartPose(Id, Pose);

        void OnDestroy()
        {
            if (shapeWorld != null && !shapeWorld.IsDisposed)
            {
                shapeWorld.Space.ReleaseShape(shape);
            }
            shape?.Dispose();
        }
    }
}
