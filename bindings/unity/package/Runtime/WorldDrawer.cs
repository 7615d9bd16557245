using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Groundwork.Hosting;
using UnityEngine;
using UnityEngine.Rendering;

namespace Groundwork.Components
{
    /// <summary>Draws a world for each camera, just before the built-in or a scriptable pipeline culls.</summary>
    sealed class WorldDrawer : IDisposable
    {
        const int Quad = 6;

        static readonly Bounds Everywhere = new Bounds(Vector3.zero, Vector3.one * (2 * Constants.MaxCoordinate));

        readonly GroundworkWorld host;
        readonly int tickRate;
        readonly DrawLists lists = new DrawLists();
        readonly Dictionary<string, Material> materials = new Dictionary<string, Material>();
        readonly ShaderBuffer<Flame> flames = new ShaderBuffer<Flame>(), scorches = new ShaderBuffer<Flame>();
        readonly ShaderBuffer<Patch> patches = new ShaderBuffer<Patch>();
        readonly ShaderBuffer<SmokePuff> puffs = new ShaderBuffer<SmokePuff>();
        readonly ShaderBuffer<RibbonVertex> ribbon = new ShaderBuffer<RibbonVertex>();
        readonly ShaderBuffer<int> ribbonIndices = new ShaderBuffer<int>();
        readonly ShaderBuffer<ShaftVertex> shafts = new ShaderBuffer<ShaftVertex>();
        readonly Vector4[] cutouts = new Vector4[2 * DrawLists.MaxCutouts];
        readonly Vector4[] rimColors = new Vector4[DrawLists.MaxCutouts];

        public WorldDrawer(GroundworkWorld host, int tickRate)
        {
            this.host = host;
            this.tickRate = tickRate;
            Camera.onPreCull += Draw;
            RenderPipelineManager.beginCameraRendering += Draw;
        }

        /// <summary>The one being drawn for.</summary>
        public Camera Camera { get; private set; }

        public float Alpha { get; private set; }

        /// <summary>What the next <see cref="Submit"/> takes a copy of.</summary>
        public MaterialPropertyBlock Properties { get; } = new MaterialPropertyBlock();

        public void Submit<T>(string shader, ShaderBuffer<T> items, int vertices, int instances) where T : struct
        {
            if (items.Count == 0)
            {
                return;
            }
            if (!materials.TryGetValue(shader, out Material material))
            {
                material = new Material(Resources.Load<Shader>("Groundwork/" + shader));
                material.hideFlags = HideFlags.HideAndDontSave;
                materials.Add(shader, material);
            }
            Properties.SetBuffer("gw_items", items.Words);
            var how = new RenderParams(material)
            {
                camera = Camera,
                layer = host.gameObject.layer,
                matProps = Properties,
                worldBounds = Everywhere,
            };
            Graphics.RenderPrimitives(how, MeshTopology.Triangles, vertices, instances);
        }

        public void Dispose()
        {
            Camera.onPreCull -= Draw;
            RenderPipelineManager.beginCameraRendering -= Draw;
            Shader.SetGlobalInteger("u_hole_count", 0);
            foreach (IDisposable buffer in new IDisposable[] { flames, scorches, patches, puffs, ribbon, ribbonIndices, shafts })
            {
                buffer.Dispose();
            }
            foreach (Material material in materials.Values)
            {
                Disposal.Destroy(material);
            }
        }

        void Draw(ScriptableRenderContext context, Camera camera) => Draw(camera);

        void Draw(Camera camera)
        {
            if (camera.cameraType == CameraType.Preview)
            {
                return;
            }
            Camera = camera;
            Alpha = host.Alpha;
            lists.Gather(host.World, Alpha, camera.transform.position);
            SetGlobals();

            Properties.Clear();
            Properties.SetFloat("u_smoke_share", 0.4f);
            Submit("Shaft", shafts.Upload(lists.Shafts), shafts.Count, 1);
            Submit("Scorch", scorches.Upload(lists.Scorches), Quad, scorches.Count);
            Submit("Scorch", flames.Upload(lists.Flames), Quad, flames.Count);
            Submit("Patch", patches.Upload(lists.Patches), Quad, patches.Count);
            Submit("Steam", patches, 2 * Quad, patches.Count);
            Submit("Cloud", puffs.Upload(lists.Puffs), 6 * Quad, puffs.Count);
            Submit("Smoke", flames, Quad, flames.Count);
            Submit("Flame", flames, 4 * Quad, flames.Count);
            Submit("Ember", flames, 3 * Quad, flames.Count);
            if (ribbonIndices.Upload(lists.RibbonIndices).Count > 0)
            {
                Properties.SetBuffer("gw_indices", ribbonIndices.Words);
                Submit("Bolt", ribbon.Upload(lists.Ribbon), ribbonIndices.Count, 1);
            }
            foreach (GroundworkBehaviour member in host.Members)
            {
                member.Draw(this);
            }
        }

        void SetGlobals()
        {
            Shader.SetGlobalFloat("u_time", Mathf.Max(0, host.World.Tick - 1 + Alpha) / tickRate);
            Shader.SetGlobalFloat("u_tone_map", host.ToneMap ? 1 : 0);
            MemoryMarshal.Cast<HoleCutout, Vector4>(lists.Cutouts.Span).CopyTo(cutouts);
            Shader.SetGlobalVectorArray("u_holes", cutouts);
            Shader.SetGlobalInteger("u_hole_count", lists.Cutouts.Count);
            for (int i = 0; i < lists.Cutouts.Count; i++)
            {
                rimColors[i] = RimColorOf(lists.Cutouts[i]);
            }
            Shader.SetGlobalVectorArray("u_hole_colors", rimColors);
            SceneLight.Share();
        }

        // A cutout does not name its hole, but each hole's transform has followed it there.
        Vector4 RimColorOf(HoleCutout cutout)
        {
            Vector4 color = Vector4.zero;
            float nearest = cutout.Radius;
            foreach (GroundworkHole hole in host.Holes.Values)
            {
                float distance = (cutout.Position - (Vec3)hole.transform.position).Length;
                if (distance < nearest)
                {
                    nearest = distance;
                    color = hole.RimColor.linear;
                }
            }
            return color;
        }
    }
}
