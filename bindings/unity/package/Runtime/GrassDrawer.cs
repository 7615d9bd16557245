using System;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Groundwork.Components
{
    /// <summary>Draws the tufts of one field that a camera sees, at each level of detail.</summary>
    sealed class GrassDrawer : IDisposable
    {
        const int PaintedSide = 128;

        static readonly Vec3[] SootCorners =
        {
            new Vec3(-1, -1, 0), new Vec3(1, -1, 0), new Vec3(1, 1, 0), new Vec3(-1, 1, 0),
        };

        static readonly int[] SootIndices = { 0, 1, 2, 0, 2, 3 };

        readonly GrassSystem grass;
        readonly FieldId field;
        readonly bool isSprite;
        readonly TuftMesh[] levels;
        readonly TuftMesh soot = new TuftMesh(SootCorners, SootIndices);
        readonly Texture2D[] painted = new Texture2D[0];
        readonly Buffer<Tuft> tufts = new Buffer<Tuft>();
        readonly Vector4[] uniforms = new Vector4[Marshal.SizeOf<GrassUniforms>() / Marshal.SizeOf<Vector4>()];
        readonly float[] matrix = new float[16];

        public GrassDrawer(GrassSystem grass, FieldId field)
        {
            this.grass = grass;
            this.field = field;
            isSprite = grass.GetParams(field).Style == GrassStyle.Sprite;
            levels = new TuftMesh[isSprite ? 1 : Constants.GrassLevels];
            var corners = new Buffer<Vec3>();
            var indices = new Buffer<int>();
            for (int level = 0; level < levels.Length; level++)
            {
                grass.GetMesh(field, level, corners, indices);
                levels[level] = new TuftMesh(corners.ToArray(), indices.ToArray());
            }
            if (isSprite)
            {
                byte[] pixels = GrassSystem.PaintSprite(PaintedSide, new Buffer<byte>()).ToArray();
                painted = new[] { Picture(pixels, 0), Picture(pixels, 1) };
            }
        }

        public void Draw(WorldDrawer drawer, Texture2D sprite, Texture2D normalMap)
        {
            GrassView view = ViewOf(drawer.Camera);
            Span<float> values = MemoryMarshal.Cast<Vector4, float>(new Span<Vector4>(uniforms));
            grass.DrawUniforms(field, drawer.Alpha, view).GetValues(values);
            drawer.Properties.SetVectorArray("u_grass", uniforms);
            if (isSprite)
            {
                drawer.Properties.SetTexture("u_sprite", sprite != null ? sprite : painted[0]);
                drawer.Properties.SetTexture("u_normal_map", normalMap != null ? normalMap : painted[1]);
                drawer.Properties.SetFloat("u_sprite_has_color", sprite != null ? 1 : 0);
            }
            for (int level = 0; level < levels.Length; level++)
            {
                ShaderBuffer<Tuft> seen = levels[level].Tufts.Upload(grass.Gather(field, level, tufts, view));
                levels[level].Submit(drawer, isSprite ? "GrassSprite" : "GrassBlade", seen);
                soot.Submit(drawer, "GrassSoot", seen);
            }
        }

        public void Dispose()
        {
            soot.Dispose();
            Array.ForEach(levels, level => level.Dispose());
            Array.ForEach(painted, Disposal.Destroy);
        }

        // The library paints from the top row, and Unity's textures start at the bottom.
        static Texture2D Picture(byte[] pixels, int index)
        {
            const int rowBytes = 4 * PaintedSide;
            var flipped = new byte[rowBytes * PaintedSide];
            for (int row = 0; row < PaintedSide; row++)
            {
                Array.Copy(pixels, ((index + 1) * PaintedSide - 1 - row) * rowBytes, flipped, row * rowBytes, rowBytes);
            }
            var picture = new Texture2D(PaintedSide, PaintedSide, TextureFormat.RGBA32, true, true)
            {
                hideFlags = HideFlags.HideAndDontSave,
                wrapMode = TextureWrapMode.Clamp,
            };
            picture.SetPixelData(flipped, 0);
            picture.Apply();
            return picture;
        }

        GrassView ViewOf(Camera camera)
        {
            // Matrix4x4's single index runs column by column, as the library's does.
            Matrix4x4 toClip = camera.projectionMatrix * camera.worldToCameraMatrix;
            for (int i = 0; i < matrix.Length; i++)
            {
                matrix[i] = toClip[i];
            }
            var view = new GrassView { Eye = camera.transform.position, Forward = camera.transform.forward };
            view.SetViewProjection(matrix);
            return view;
        }

        sealed class TuftMesh : IDisposable
        {
            public readonly ShaderBuffer<Tuft> Tufts = new ShaderBuffer<Tuft>();
            readonly ShaderBuffer<Vec3> corners;
            readonly ShaderBuffer<int> indices;

            public TuftMesh(Vec3[] corners, int[] indices)
            {
                this.corners = new ShaderBuffer<Vec3>().Upload(corners, corners.Length);
                this.indices = new ShaderBuffer<int>().Upload(indices, indices.Length);
            }

            public void Submit(WorldDrawer drawer, string shader, ShaderBuffer<Tuft> seen)
            {
                drawer.Properties.SetBuffer("gw_corners", corners.Words);
                drawer.Properties.SetBuffer("gw_indices", indices.Words);
                drawer.Submit(shader, seen, indices.Count, seen.Count);
            }

            public void Dispose()
            {
                Tufts.Dispose();
                corners.Dispose();
                indices.Dispose();
            }
        }
    }
}
