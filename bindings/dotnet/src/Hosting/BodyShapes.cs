using System;

namespace Groundwork.Hosting
{
    /// <summary>What a hole needs to know of a collider, which is given along its body's own axes.</summary>
    public static class BodyShapes
    {
        // A flat collider is still a body, and the library takes none thinner than this.
        const float Thinnest = 0.001f;

        /// <summary>A box, or the bounds of any shape, under a scale that may mirror it.</summary>
        public static BodyParams Of(Box box, Vec3 scale, out Vec3 center)
        {
            Affine scaled = Affine.Scale(scale);
            center = scaled.Apply((box.Min + box.Max) * 0.5f);
            return new BodyParams { Extent = Widened(scaled.Apply(box.Max - box.Min), 0) };
        }

        /// <summary>A sphere or a capsule. One that does not stand along y counts as its box.</summary>
        public static BodyParams Of(Capsule round, out Vec3 center)
        {
            Vec3 along = round.B - round.A;
            center = (round.A + round.B) * 0.5f;
            BodyShape upright = along.Y == 0 ? BodyShape.Sphere : BodyShape.Capsule;
            return new BodyParams
            {
                Shape = along.X == 0 && along.Z == 0 ? upright : BodyShape.Box,
                Extent = Widened(along, 2 * round.Radius),
            };
        }

        static Vec3 Widened(Vec3 size, float by) => new Vec3(
            Math.Max(Math.Abs(size.X) + by, Thinnest),
            Math.Max(Math.Abs(size.Y) + by, Thinnest),
            Math.Max(Math.Abs(size.Z) + by, Thinnest));
    }
}
