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

        readonly Buffer<Flame> thingFlames = new Buffer<Flame>();
        readonly Buffer<RibbonVertex> arcs = new Buffer<RibbonVertex>();
        float[] keys = new float[0];

        /// <summary>Those on the ground and on burning things, from far to near for blending.</summary>
        public Buffer<Flame> Flames { get; } = new Buffer<Flame>();

        /// <summary>Oldest first.</summary>
        public Buffer<Flame> Scorches { get; } = new Buffer<Flame>();

        /// <summary>Oil, water, char and steam on the ground.</summary>
        public Buffer<Patch> Patches { get; } = new Buffer<Patch>();

        /// <summary>Of the clouds of smoke, from far to near.</summary>
        public Buffer<SmokePuff> Puffs { get; } = new Buffer<SmokePuff>();

        /// <summary>All bolts, and the arcs on live water and metal.</summary>
        public Buffer<RibbonVertex> Ribbon { get; } = new Buffer<RibbonVertex>();

        /// <summary>The ribbon's triangles.</summary>
        public Buffer<int> RibbonIndices { get; } = new Buffer<int>();

        /// <summary>The <see cref="MaxCutouts"/> holes nearest the eye, from far to near.</summary>
        public Buffer<HoleCutout> Cutouts { get; } = new Buffer<HoleCutout>();

        /// <summary>A list of triangles.</summary>
        public Buffer<ShaftVertex> Shafts { get; } = new Buffer<ShaftVertex>();

        /// <summary>Fills every list. Those of a system that the world leaves out stay empty.</summary>
        public void Gather(World world, float alpha, Vec3 eye)
        {
            if (!world.Fire.IsLeftOut)
            {
                GatherFire(world, alpha, eye);
            }
            if (!world.Lightning.IsLeftOut)
            {
                world.Lightning.DrawMesh(alpha, eye, Ribbon).Append(world.DrawArcs(alpha, eye, arcs).Span);
                Groundwork.Ribbon.Indices(Ribbon.Count, RibbonIndices);
            }
            if (!world.Hole.IsLeftOut)
            {
                GatherHoles(world.Hole, alpha, eye);
            }
        }

        void GatherFire(World world, float alpha, Vec3 eye)
        {
            FireSystem.SortFlames(world.Fire.DrawFlames(alpha, Flames).Span, eye);
            int far = 0;
            while (far < Flames.Count && (Flames.Items[far].Position - eye).Length > FitDistance)
            {
                far++;
            }
            world.Fire.FitFlames(Flames.Span.Slice(far));
            // These stand on their things, so they join after the fitting to the level.
            if (world.DrawBurningFlames(alpha, thingFlames).Count > 0)
            {
                FireSystem.SortFlames(Flames.Append(thingFlames.Span).Span, eye);
            }
            world.Fire.DrawScorches(alpha, Scorches);
            world.Fire.DrawPatches(alpha, Patches);
            SortFarToNear(world.Fire.DrawSmoke(alpha, Puffs), eye, puff => puff.Position);
        }

        void GatherHoles(HoleSystem holes, float alpha, Vec3 eye)
        {
            SortFarToNear(holes.DrawCutouts(alpha, Cutouts), eye, cutout => cutout.Position);
            int kept = Math.Min(Cutouts.Count, MaxCutouts);
            Array.Copy(Cutouts.Items, Cutouts.Count - kept, Cutouts.Items, 0, kept);
            Cutouts.Count = kept;
            holes.DrawShafts(alpha, Shafts);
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
