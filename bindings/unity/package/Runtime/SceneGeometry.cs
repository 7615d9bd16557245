using System;
using System.Collections.Generic;
using System.Linq;
using Groundwork.Hosting;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.SceneManagement;

namespace Groundwork.Components
{
    /// <summary>Reads colliders, for <see cref="LevelBuilder"/> and for props.</summary>
    static class SceneGeometry
    {
        // How far a baked navmesh may float above or below its ground, in metres.
        const float NavmeshSlack = 1;

        /// <summary>
        /// In the hierarchy's order, so that each run of a build makes the same level. A scene does
        /// not count as loaded while its objects are being enabled, so the caller names its own.
        /// </summary>
        public static List<T> Active<T>(Scene loading = default(Scene)) where T : Component =>
            Enumerable.Range(0, SceneManager.sceneCount)
                .Select(SceneManager.GetSceneAt)
                .Where(scene => scene.isLoaded || scene == loading)
                .SelectMany(scene => scene.GetRootGameObjects())
                .Where(root => root.activeSelf)
                .SelectMany(root => root.GetComponentsInChildren<T>())
                .ToList();

        /// <summary>The still colliders that are in no tile. Null when there are none.</summary>
        public static Level StaticLevel(GroundworkWorld host)
        {
            List<Collider> still = Active<Collider>(host.gameObject.scene).FindAll(each => IsSolid(each) && !Moves(each));
            if (still.Count > 0 && !still.Exists(each => IsOn(host.LevelLayers, each)))
            {
                Debug.LogError(
                    $"{host.name} has no ground: no collider is on its Level Layers. Add layer " +
                    $"{still[0].gameObject.layer} to them, which {still[0].name} is on.", host);
            }
            LevelBuilder level = Gather(LevelIn(still, host, null), Matrix4x4.identity);
            return level.TriangleCount > 0 ? level.Build() : null;
        }

        public static Level ShapeOf(GroundworkTile tile, GroundworkWorld host) => Built(
            Gather(LevelIn(tile.GetComponentsInChildren<Collider>(), host, tile), Matrix4x4.identity),
            "A GroundworkTile needs a still collider that is on the world's Level Layers.");

        public static Level ShapeOf(GroundworkPart part) => Built(
            Gather(
                part.GetComponentsInChildren<Collider>().Where(each => each.GetComponentInParent<GroundworkPart>() == part),
                IntoFrameOf(part)),
            "A GroundworkPart needs a collider on or under its object.");

        /// <summary>What is baked, less what lies over a tile. Null when that is nothing.</summary>
        public static Navmesh BakedNavmesh(GroundworkWorld host)
        {
            Box[] tiles = Active<GroundworkTile>(host.gameObject.scene)
                .Select(tile => Gather(LevelIn(tile.GetComponentsInChildren<Collider>(), host, tile), Matrix4x4.identity).Bounds)
                .ToArray();
            return BakedNavmeshWhere(point => !tiles.Any(tile => IsOver(tile, point)));
        }

        public static Navmesh BakedNavmeshOver(Box tile) => BakedNavmeshWhere(point => IsOver(tile, point));

        /// <summary>The part, tile, prop or jumper on a component's object, or null.</summary>
        public static GroundworkThing SolidOn(Component any) =>
            any.GetComponents<GroundworkThing>().FirstOrDefault(each => !(each is GroundworkTarget));

        public static Collider[] CollidersOf(Rigidbody body) => body.GetComponentsInChildren<Collider>()
            .Where(each => IsSolid(each) && each.GetComponentInParent<Rigidbody>() == body).ToArray();

        /// <summary>
        /// A prop's shape, and its centre in metres along the object's own axes. Where one box, sphere
        /// or capsule will not do, it has a hull for each collider.
        /// </summary>
        public static BodyParams BodyOf(Rigidbody body, Collider[] colliders, out Vector3 center, out Hulls hulls)
        {
            if (colliders.Length == 0)
            {
                throw new MissingComponentException("A GroundworkProp needs a collider on or under its object.");
            }
            Collider only = colliders.Length == 1 && colliders[0].gameObject == body.gameObject ? colliders[0] : null;
            bool isReadableMesh = only is MeshCollider mesh && mesh.sharedMesh != null && mesh.sharedMesh.isReadable;
            center = Vector3.zero;
            hulls = only == null || isReadableMesh ? Gather(colliders, IntoFrameOf(body)).BuildHulls() : null;
            if (hulls != null)
            {
                return new BodyParams();
            }
            Vec3 middle;
            BodyParams shape = IsRound(only, Affine.Scale(only.transform.lossyScale), out Capsule round)
                ? BodyShapes.Of(round, out middle)
                : BodyShapes.Of(BoxOf(only), only.transform.lossyScale, out middle);
            center = middle;
            return shape;
        }

        public static bool IsSolid(Collider collider) => collider.enabled && !collider.isTrigger;

        static bool IsOn(LayerMask layers, Collider collider) => (layers >> collider.gameObject.layer & 1) != 0;

        static IEnumerable<Collider> LevelIn(IEnumerable<Collider> colliders, GroundworkWorld host, GroundworkTile tile) =>
            colliders.Where(each =>
                IsOn(host.LevelLayers, each) && !Moves(each) && each.GetComponentInParent<GroundworkTile>() == tile);

        static Matrix4x4 IntoFrameOf(Component moving) =>
            Matrix4x4.TRS(moving.transform.position, moving.transform.rotation, Vector3.one).inverse;

        static Level Built(LevelBuilder builder, string otherwise) =>
            builder.TriangleCount > 0 ? builder.Build() : throw new MissingComponentException(otherwise);

        static bool IsOver(Box ground, Vec3 point) =>
            point.X >= ground.Min.X && point.X < ground.Max.X && point.Z >= ground.Min.Z && point.Z < ground.Max.Z &&
            point.Y >= ground.Min.Y - NavmeshSlack && point.Y <= ground.Max.Y + NavmeshSlack;

        static Navmesh BakedNavmeshWhere(Func<Vec3, bool> takesCenter)
        {
            NavMeshTriangulation baked = NavMesh.CalculateTriangulation();
            var indices = new List<int>();
            var areas = new List<int>();
            for (int at = 0; at < baked.indices?.Length; at += 3)
            {
                int a = baked.indices[at], b = baked.indices[at + 1], c = baked.indices[at + 2];
                if (takesCenter((baked.vertices[a] + baked.vertices[b] + baked.vertices[c]) * (1f / 3)))
                {
                    indices.AddRange(new[] { a, b, c });
                    areas.Add(baked.areas[at / 3]);
                }
            }
            return areas.Count > 0
                ? Navmesh.FromTriangulation(Points(baked.vertices), indices.ToArray(), areas.ToArray())
                : null;
        }

        static Vec3[] Points(Vector3[] points) => Array.ConvertAll(points, point => (Vec3)point);

        // A target's own collider would hide its centre from every bolt and flame.
        static bool Moves(Collider collider) =>
            collider.GetComponentInParent<Rigidbody>() != null ||
            collider.GetComponentInParent<GroundworkPart>() != null ||
            collider.GetComponentInParent<GroundworkJumper>() != null ||
            collider.GetComponentInParent<GroundworkTarget>() != null;

        static LevelBuilder Gather(IEnumerable<Collider> colliders, Matrix4x4 fromWorld)
        {
            var builder = new LevelBuilder();
            foreach (Collider collider in colliders.Where(IsSolid))
            {
                Matrix4x4 matrix = fromWorld * collider.transform.localToWorldMatrix;
                var placement = new Affine(
                    (Vector3)matrix.GetColumn(0), (Vector3)matrix.GetColumn(1), (Vector3)matrix.GetColumn(2),
                    (Vector3)matrix.GetColumn(3));
                GroundworkSurface surface = collider.GetComponentInParent<GroundworkSurface>();
                Add(builder, collider, placement, (byte)(surface != null ? surface.Material : 0));
            }
            return builder;
        }

        static void Add(LevelBuilder builder, Collider collider, Affine placement, byte material)
        {
            if (IsRound(collider, placement, out Capsule round))
            {
                builder.AddCapsule(round, material);
            }
            else if (collider is BoxCollider)
            {
                builder.AddBox(BoxOf(collider), placement, material);
            }
            else if (collider is MeshCollider mesh && mesh.sharedMesh != null)
            {
                if (!mesh.sharedMesh.isReadable)
                {
                    Debug.LogError($"{collider.name} is left out: turn on Read/Write for its mesh.", collider);
                    return;
                }
                builder.AddMesh(Points(mesh.sharedMesh.vertices), mesh.sharedMesh.triangles, placement, material);
            }
            else if (collider is TerrainCollider terrain && terrain.terrainData != null)
            {
                // A terrain ignores its transform's rotation and scale.
                TerrainData data = terrain.terrainData;
                builder.AddHeightField(
                    data.GetHeights(0, 0, data.heightmapResolution, data.heightmapResolution),
                    data.GetHoles(0, 0, data.holesResolution, data.holesResolution),
                    placement.Origin, data.size, material);
            }
        }

        static bool IsRound(Collider collider, Affine placement, out Capsule round)
        {
            round = default(Capsule);
            if (collider is SphereCollider sphere)
            {
                round = RoundShapes.Sphere(sphere.center, sphere.radius, placement);
            }
            else if (collider is CapsuleCollider pill)
            {
                round = RoundShapes.Capsule(pill.center, pill.radius, pill.height, pill.direction, placement);
            }
            return round.Radius > 0;
        }

        static Box BoxOf(Collider collider)
        {
            if (collider is MeshCollider mesh && mesh.sharedMesh != null)
            {
                return Box.Around(mesh.sharedMesh.bounds.center, mesh.sharedMesh.bounds.size);
            }
            return collider is BoxCollider box ? Box.Around(box.center, box.size) : default(Box);
        }
    }
}
