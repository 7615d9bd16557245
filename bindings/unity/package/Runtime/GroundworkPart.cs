using UnityEngine;

namespace Groundwork.Components
{
    /// <summary>A door or a lift: the colliders on and under this object, as a part that moves with it.</summary>
    [DisallowMultipleComponent, AddComponentMenu("Groundwork/Part")]
    public sealed class GroundworkPart : GroundworkBehaviour
    {
        // Kept while it is disabled, since a world takes only so many different shapes.
        Level shape;
        World shapeWorld;

        /// <summary>For <c>World.Space</c>, and to tell its hits.</summary>
        public PartId Id { get; private set; }

        RigidPose Pose => new RigidPose(transform.position, transform.rotation);

        internal override void Add()
        {
            if (shapeWorld != World)
            {
                shape?.Dispose();
                shape = SceneGeometry.ShapeOf(this);
                shapeWorld = World;
            }
            Id = World.Space.AddPart(shape, Pose);
        }

        internal override void Remove() => World.Space.RemovePart(Id);

        internal override void BeforeStep() => World.Space.SetPartPose(Id, Pose);

        void OnDestroy() => shape?.Dispose();
    }
}
