using System;

namespace Groundwork.Hosting
{
    /// <summary>Spheres and capsules under a scale, which stay round as physics engines keep them.</summary>
    public static class RoundShapes
    {
        /// <summary>Its radius takes the greatest scale.</summary>
        public static Capsule Sphere(Vec3 center, float radius, Affine placement)
        {
            float scale = Math.Max(placement.X.Length, Math.Max(placement.Y.Length, placement.Z.Length));
            Vec3 middle = placement.Apply(center);
            return new Capsule(middle, middle, radius * scale);
        }

        /// <summary>
        /// It lies along <paramref name="axis"/> (0 for x, 1 for y, 2 for z), and its height includes
        /// its caps. Its radius takes the greater scale of the other two axes.
        /// </summary>
        public static Capsule Capsule(Vec3 center, float radius, float height, int axis, Affine placement)
        {
            Vec3[] axes = { placement.X, placement.Y, placement.Z };
            Vec3 along = axes[axis];
            radius *= Math.Max(axes[(axis + 1) % 3].Length, axes[(axis + 2) % 3].Length);
            float straight = 0.5f * height * along.Length - radius;
            Vec3 half = straight > 0 ? along * (straight / along.Length) : Vec3.Zero;
            Vec3 middle = placement.Apply(center);
            return new Capsule(middle - half, middle + half, radius);
        }
    }
}
