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

        public static Level StaticLevel(GroundworkWorld host) => Build(
            Active<Collider>(host.gameObject.scene)
                .Where(each => (host.LevelLayers >> each.gameObject.layer & 1) != 0 && !Moves(each)),
            Matrix4x4.identity);

        public static Level ShapeOf(GroundworkPart part) => Build(
            part.GetComponentsInChildren<Collider>().Where(each => each.GetComponentInParent<GroundworkPart>() == part),
            Matrix4x4.TRS(part.transform.position, part.transform.rotation, Vector3.one).inverse);

        /// <summary>Null when none is baked.</summary>
        public static Navmesh BakedNavmesh()
        {
            NavMeshTriangulation baked = NavMesh.CalculateTriangulation();
            return baked.indices?.Length > 0
                ? Navmesh.FromTriangulation(Points(baked.vertices), baked.indices, baked.areas)
                : null;
        }

        /// <summary>A prop's shape, and its centre in metres along the object's own axes.</summary>
        public static BodyParams BodyOf(Collider collider, out Vector3 center)
        {
            if (collider == null)
            {
                throw new MissingComponentException("A GroundworkProp needs a collider on the same object.");
            }
            Affine scale = Affine.Scale(collider.transform.lossyScale);
            Vec3 middle;
            BodyParams shape = IsRound(collider, scale, out Capsule round)
                ? BodyShapes.Of(round, out middle)
                : BodyShapes.Of(BoxOf(collider), collider.transform.lossyScale, out middle);
            center = middle;
            return shape;
        }

        static Vec3[] Points(Vector3[] points) => Array.ConvertAll(points, point => (Vec3)point);

        // A target's own collider would hide its centre from every bolt and flame.
        static bool Moves(Collider collider) =>
            collider.GetComponentInParent<Rigidbody>() != null ||
            collider.GetComponentInParent<GroundworkPart>() != null ||
            collider.GetComponentInParent<GroundworkJumper>() != null ||
            collider.GetComponentInParent<GroundworkTarget>() != null;

        static Level Build(IEnumerable<Collider> colliders, Matrix4x4 fromWorld)
        {
            var builder = new LevelBuilder();
            foreach (Collider collider in colliders.Where(each => each.enabled && !each.isTrigger))
            {
                Matrix4x4 matrix = fromWorld * collider.transform.localToWorldMatrix;
                var placement = new Affine(
                    (Vector3)matrix.GetColumn(0), (Vector3)matrix.GetColumn(1), (Vector3)matrix.GetColumn(2),
                    (Vector3)matrix.GetColumn(3));
                GroundworkSurface surface = collider.GetComponentInParent<GroundworkSurface>();
                Add(builder, collider, placement, (byte)(surface != null ? surface.Material : 0));
            }
            return builder.Build();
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
                    Debug.LogError($"{collider.name} is not in the level: turn on Read/Write for its mesh.", collider);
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
