using System;

namespace Groundwork.Hosting
{
    /// <summary>What the shaders of fire, lightning and holes need for one camera, ready to upload.</summary>
    public sealed class DrawLists
    {
        /// <summary>How many holes shaders/hole.glsl has room for.</summary>
        public const int MaxCutouts = 16;

        // Fitting costs two level queries a flame, and shows only from close by.
        const float FitDistance = 40;

        float[] keys = new float[0];

        /// <summary>From far to near, for blending.</summary>
        public Buffer<Flame> Flames { get; } = new Buffer<Flame>();

        /// <summary>Oldest first.</summary>
        public Buffer<Flame> Scorches { get; } = new Buffer<Flame>();

        /// <summary>All bolts.</summary>
        public Buffer<RibbonVertex> Ribbon { get; } = new Buffer<RibbonVertex>();

        /// <summary>The ribbon's triangles.</summary>
        public Buffer<int> RibbonIndices { get; } = new Buffer<int>();

        /// <summary>The <see cref="MaxCutouts"/> holes nearest the eye, from far to near.</summary>
        public Buffer<HoleCutout> Cutouts { get; } = new Buffer<HoleCutout>();

        /// <summary>A list of triangles.</summary>
        public Buffer<ShaftVertex> Shafts { get; } = new Buffer<ShaftVertex>();

        /// <summary>Fills every list.</summary>
        public void Gather(World world, float alpha, Vec3 eye)
        {
            SortFarToNear(world.Fire.DrawFlames(alpha, Flames), eye, flame => flame.Position);
            int far = 0;
            while (far < Flames.Count && keys[far] < -FitDistance)
            {
                far++;
            }
            world.Fire.FitFlames(Flames.Span.Slice(far));
            world.Fire.DrawScorches(alpha, Scorches);

            world.Lightning.DrawMesh(alpha, eye, Ribbon);
            Groundwork.Ribbon.Indices(Ribbon.Count, RibbonIndices);

            SortFarToNear(world.Hole.DrawCutouts(alpha, Cutouts), eye, cutout => cutout.Position);
            int kept = Math.Min(Cutouts.Count, MaxCutouts);
            Array.Copy(Cutouts.Items, Cutouts.Count - kept, Cutouts.Items, 0, kept);
            Cutouts.Count = kept;
            world.Hole.DrawShafts(alpha, Shafts);
        }

        void SortFarToNear<T>(Buffer<T> buffer, Vec3 eye, Func<T, Vec3> positionOf) where T : struct
        {
            if (keys.Length < buffer.Count)
            {
                keys = new float[buffer.Items.Length];
            }
            for (int i = 0; i < buffer.Count; i++)
            {
                keys[i] = -(positionOf(buffer.Items[i]) - eye).Length;
            }
            Array.Sort(keys, buffer.Items, 0, buffer.Count);
        }
    }
}
