namespace Groundwork.Hosting
{
    /// <summary>Places a shape in the world: any mix of scale, mirror, turn, shear and move.</summary>
    public struct Affine
    {
        /// <summary>Where the shape's three axes point, with their scale, and where its origin is.</summary>
        public Vec3 X, Y, Z, Origin;

        /// <summary>From the columns of a matrix.</summary>
        public Affine(Vec3 x, Vec3 y, Vec3 z, Vec3 origin)
        {
            X = x;
            Y = y;
            Z = z;
            Origin = origin;
        }

        /// <summary>Leaves a shape where it is.</summary>
        public static Affine Identity => Scale(new Vec3(1, 1, 1));

        /// <summary>Stretches a shape along its axes.</summary>
        public static Affine Scale(Vec3 by) =>
            new Affine(new Vec3(by.X, 0, 0), new Vec3(0, by.Y, 0), new Vec3(0, 0, by.Z), Vec3.Zero);

        /// <summary>Where a point of the shape ends up.</summary>
        public Vec3 Apply(Vec3 point) => X * point.X + Y * point.Y + Z * point.Z + Origin;
    }
}
