namespace UnityEngine
{
#if UNITY_6000_0_OR_NEWER
    public enum PhysicsMaterialCombine { Minimum }
    public class PhysicsMaterial : Object { public float staticFriction, dynamicFriction; public PhysicsMaterialCombine frictionCombine, bounceCombine; }
    public partial class Collider { public PhysicsMaterial sharedMaterial; }
    public partial class Rigidbody { public Vector3 linearVelocity { get { return Moving; } set { Moving = value; } } }
#else
    public enum PhysicMaterialCombine { Minimum }
    public class PhysicMaterial : Object { public float staticFriction, dynamicFriction; public PhysicMaterialCombine frictionCombine, bounceCombine; }
    public partial class Collider { public PhysicMaterial sharedMaterial; }
    public partial class Rigidbody { public Vector3 velocity { get { return Moving; } set { Moving = value; } } }
#endif

    public static class Physics { public static Vector3 gravity => Vector3.up * -9.81f; }

    public partial class Rigidbody : Component
    {
        public Vector3 Moving, angularVelocity;
        public bool isKinematic, useGravity = true;
        public float mass = 1;
        public LayerMask excludeLayers;
        public Vector3 position { get { return transform.position; } set { transform.position = value; } }
        public Quaternion rotation { get { return transform.rotation; } set { transform.rotation = value; } }
        public void MovePosition(Vector3 to) => position = to;
        public bool IsAsleep = true;
        public Vector3 Force, ForcePoint;
        public void WakeUp() => IsAsleep = false;
        public void AddForceAtPosition(Vector3 force, Vector3 at) { Force += force; ForcePoint = at; }
    }

    public partial class Collider : Component
    {
        Rigidbody body;
        public bool enabled = true, isTrigger;
        public LayerMask excludeLayers;
        public Rigidbody attachedRigidbody => body ?? (body = GetComponent<Rigidbody>());
    }

    public class BoxCollider : Collider { public Vector3 center, size = Vector3.one; }
    public class SphereCollider : Collider { public Vector3 center; public float radius = 0.5f; }
    public class CapsuleCollider : Collider { public Vector3 center; public float radius = 0.5f, height = 2; public int direction = 1; }
    public class MeshCollider : Collider { public Mesh sharedMesh; }
    public class TerrainCollider : Collider { public TerrainData terrainData; }
    public class Mesh : Object { public bool isReadable = true; public Vector3[] vertices; public int[] triangles; public Bounds bounds; }

    /// <summary>Flat, at half its height.</summary>
    public class TerrainData : Object
    {
        public Vector3 size;
        public int heightmapResolution => 2;
        public int holesResolution => 1;
        public float[,] GetHeights(int xBase, int yBase, int width, int height) => new[,] { { 0.5f, 0.5f }, { 0.5f, 0.5f } };
        public bool[,] GetHoles(int xBase, int yBase, int width, int height) => new[,] { { true } };
    }
}
