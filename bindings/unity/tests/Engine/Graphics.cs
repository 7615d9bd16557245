using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.InteropServices;

namespace UnityEngine
{
    public enum CameraType { Game, Preview }
    public enum MeshTopology { Triangles }
    public enum TextureFormat { RGBA32 }
    public enum TextureWrapMode { Clamp }

    public class Camera : Component
    {
        public delegate void CameraCallback(Camera camera);
        public static CameraCallback onPreCull;
        public CameraType cameraType;
        public Matrix4x4 projectionMatrix, worldToCameraMatrix; // All zeros, which sees all.
    }

    public class Light : Component { public Color color; public float intensity; }
    public static class RenderSettings { public static Light sun; public static Rendering.SphericalHarmonicsL2 ambientProbe; }
    public class Material : Object { public readonly Shader shader; public Material(Shader shader) { this.shader = shader; } }

    public class Texture2D : Object
    {
        public TextureWrapMode wrapMode;
        public Texture2D(int width, int height, TextureFormat format, bool mipChain, bool linear) { }
        public void SetPixelData<T>(T[] data, int mipLevel) { }
        public void Apply() { }
    }

    public class Shader : Object
    {
        public static readonly HashSet<string> Globals = new HashSet<string>();
        public static readonly Dictionary<string, Vector4[]> Arrays = new Dictionary<string, Vector4[]>();
        public string Source;
        public static void SetGlobalFloat(string name, float value) => Globals.Add(name);
        public static void SetGlobalInteger(string name, int value) => Globals.Add(name);
        public static void SetGlobalVector(string name, Vector4 value) => Globals.Add(name);
        public static void SetGlobalVectorArray(string name, Vector4[] values) { Globals.Add(name); Arrays[name] = values; }
    }

    public static class Resources
    {
        public static T Load<T>(string path) where T : Shader, new() =>
            new T { name = path, Source = File.ReadAllText($"package/Shaders/Resources/{path}.shader") };
    }

    public class MaterialPropertyBlock
    {
        public readonly HashSet<string> Names = new HashSet<string>();
        public void Clear() => Names.Clear();
        public void SetFloat(string name, float value) => Names.Add(name);
        public void SetVectorArray(string name, Vector4[] values) => Names.Add(name);
        public void SetTexture(string name, Texture2D value) => Names.Add(value != null ? name : null);
        public void SetBuffer(string name, GraphicsBuffer value) => Names.Add(value.count > 0 ? name : null);
    }

    public class GraphicsBuffer : IDisposable
    {
        public enum Target { Raw }
        public static int Alive;
        public GraphicsBuffer(Target target, int count, int stride) { this.count = count; this.stride = stride; Alive++; }
        public int count { get; private set; }
        public int stride { get; }
        public void Dispose() { Alive--; count = 0; }

        public void SetData(Array data, int managedBufferStartIndex, int graphicsBufferStartIndex, int items)
        {
            if (items * Marshal.SizeOf(data.GetType().GetElementType()) > count * stride)
            {
                throw new ArgumentException("The buffer is too small.");
            }
        }
    }

    public struct RenderParams
    {
        public Material material;
        public Camera camera;
        public int layer;
        public MaterialPropertyBlock matProps;
        public Bounds worldBounds;
        public RenderParams(Material material) : this() { this.material = material; }
    }

    public static class Graphics
    {
        public static Action<RenderParams> Drawn;
        public static void RenderPrimitives(RenderParams how, MeshTopology topology, int vertexCount, int instanceCount) => Drawn?.Invoke(how);
    }

    public static class Gizmos
    {
        public static Color color;
        public static int Lines;
        public static void DrawLine(Vector3 from, Vector3 to) => Lines++;
        public static void DrawWireSphere(Vector3 center, float radius) { }
        public static void DrawWireCube(Vector3 center, Vector3 size) { }
    }
}

namespace UnityEngine.Rendering
{
    public struct ScriptableRenderContext { }
    public struct SphericalHarmonicsL2 { public float this[int rgb, int coefficient] => 0; }
    public static class RenderPipelineManager { public static Action<ScriptableRenderContext, Camera> beginCameraRendering; }
}
