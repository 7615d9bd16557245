using UnityEngine;

namespace Groundwork.Components
{
    /// <summary>
    /// A piece of the level that streams: the still colliders on and under this object, and the navmesh
    /// over them. Put one at the root of each scene that is loaded additively.
    /// </summary>
    // After the world, and before the things that stand on it.
    [DefaultExecutionOrder(-90), DisallowMultipleComponent, AddComponentMenu("Groundwork/Tile")]
    public sealed class GroundworkTile : GroundworkThing
    {
        [Tooltip("Names it in snapshots. 0 takes a number from its triangles.")]
        public ulong Key;

        Level shape;
        ulong key;
        Navmesh navmesh;

        internal override Thing AddThing()
        {
            shape = SceneGeometry.ShapeOf(this, Host);
            LevelInfo info = shape.GetInfo();
            key = Key != 0 ? Key : info.Fingerprint;
            World.Space.AddTile(key, shape);
            navmesh = World.Jump.IsLeftOut ? null : SceneGeometry.BakedNavmeshOver(info.Bounds);
            if (navmesh != null && !Attempt(() => World.Jump.AddTile(key, navmesh)))
            {
                navmesh.Dispose();
                navmesh = null;
            }
            return World.Space.FindTile(key);
        }

        internal override void RemoveThing()
        {
            using (shape)
            using (navmesh)
            {
                if (navmesh != null)
                {
                    World.Jump.RemoveTile(key);
                    World.Jump.ReleaseNavmesh(navmesh);
                }
                World.Space.RemoveTile(key);
                World.Space.ReleaseShape(shape);
            }
        }
    }
}
