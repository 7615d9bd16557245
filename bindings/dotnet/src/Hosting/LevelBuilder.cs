using System;
using System.Collections.Generic;
using System.Linq;

namespace Groundwork.Hosting
{
    /// <summary>Merges an engine's colliders into the triangles of one level, or the hulls of one body.</summary>
    public sealed class LevelBuilder
    {
        const int CapsuleSides = 16;
        const int CapRings = 4;

        // Corner n of a box is at its max on each axis whose bit is set in n.
        static readonly int[] BoxIndices =
        {
            0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
            2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5,
        };

        readonly List<Vec3> positions = new List<Vec3>();
        readonly List<int> indices = new List<int>();
        readonly List<byte> materials = new List<byte>();
        readonly List<int> vertexCounts = new List<int>();

        /// <summary>So far.</summary>
        public int TriangleCount => materials.Count;

        /// <summary>Around all that was added.</summary>
        public Box Bounds => positions.Count == 0 ? default(Box) : new Box(
            new Vec3(positions.Min(p => p.X), positions.Min(p => p.Y), positions.Min(p => p.Z)),
            new Vec3(positions.Max(p => p.X), positions.Max(p => p.Y), positions.Max(p => p.Z)));

        /// <summary>Adds triangles, three indices each.</summary>
        public void AddMesh(Vec3[] vertices, int[] triangles, Affine placement, byte material = 0)
        {
            RequireRoom(TriangleList.CountTriangles(triangles.Length, nameof(triangles)));
            foreach (int index in triangles)
            {
                // Once merged, a stray index would name a vertex of another mesh and pass.
                if (index < 0 || index >= vertices.Length)
                {
                    throw GroundworkException.Invalid(
                        nameof(triangles), $"names vertex {index} of {vertices.Length}");
                }
            }
            int first = positions.Count;
            foreach (Vec3 vertex in vertices)
            {
                positions.Add(placement.Apply(vertex));
            }
            vertexCounts.Add(vertices.Length);
            for (int i = 0; i < triangles.Length; i += 3)
            {
                AddTriangle(first + triangles[i], first + triangles[i + 1], first + triangles[i + 2], material);
            }
        }

        /// <summary>Adds a box's six faces.</summary>
        public void AddBox(Box box, Affine placement, byte material = 0)
        {
            var corners = new Vec3[8];
            for (int n = 0; n < corners.Length; n++)
            {
                corners[n] = new Vec3(
                    (n & 1) == 0 ? box.Min.X : box.Max.X,
                    (n & 2) == 0 ? box.Min.Y : box.Max.Y,
                    (n & 4) == 0 ? box.Min.Z : box.Max.Z);
            }
            AddMesh(corners, BoxIndices, placement, material);
        }

        /// <summary>Adds a capsule, or with equal ends a sphere, to within 4% of its radius.</summary>
        public void AddCapsule(Capsule capsule, byte material = 0)
        {
            Affine frame = FrameAlong(capsule.B - capsule.A);
            int rings = 2 * (CapRings + 1);
            RequireRoom(2 * (rings - 1) * CapsuleSides);
            int first = positions.Count;
            for (int ring = 0; ring < rings; ring++)
            {
                bool isUpper = ring > CapRings;
                double latitude = Math.PI / 2 * (ring - CapRings - (isUpper ? 1 : 0)) / CapRings;
                double girth = ring == 0 || ring == rings - 1 ? 0 : Math.Cos(latitude);
                for (int side = 0; side <= CapsuleSides; side++)
                {
                    double turn = 2 * Math.PI * (side % CapsuleSides) / CapsuleSides;
                    var outward = new Vec3(
                        (float)(girth * Math.Cos(turn)), (float)Math.Sin(latitude), (float)(girth * Math.Sin(turn)));
                    positions.Add((isUpper ? capsule.B : capsule.A) + frame.Apply(outward) * capsule.Radius);
                }
            }
            AddGrid(first, rings, CapsuleSides + 1, null, material);
        }

        /// <summary>Adds a terrain, as Unity's <c>TerrainData</c> gives one.</summary>
        /// <param name="heights">Indexed [z, x], from 0 to 1.</param>
        /// <param name="solid">One a cell, indexed alike, and false for a hole; null for no holes.</param>
        /// <param name="origin">The least corner.</param>
        /// <param name="size">The width, the height of a sample of 1, and the length.</param>
        /// <param name="material">Of all of it.</param>
        public void AddHeightField(float[,] heights, bool[,] solid, Vec3 origin, Vec3 size, byte material = 0)
        {
            int rows = heights.GetLength(0), columns = heights.GetLength(1);
            if (rows < 2 || columns < 2)
            {
                throw GroundworkException.Invalid(nameof(heights), "must be at least 2 by 2");
            }
            if (solid != null && (solid.GetLength(0) != rows - 1 || solid.GetLength(1) != columns - 1))
            {
                throw GroundworkException.Invalid(nameof(solid), $"must be {rows - 1} by {columns - 1}");
            }
            RequireRoom(2L * (rows - 1) * (columns - 1));
            int first = positions.Count;
            for (int z = 0; z < rows; z++)
            {
                for (int x = 0; x < columns; x++)
                {
                    positions.Add(origin + new Vec3(
                        size.X * x / (columns - 1), size.Y * heights[z, x], size.Z * z / (rows - 1)));
                }
            }
            AddGrid(first, rows, columns, solid, material);
        }

        /// <summary>A level of all that was added.</summary>
        public Level Build() => new Level(positions.ToArray(), indices.ToArray(), materials.ToArray());

        /// <summary>A convex hull around each shape that was added.</summary>
        public Hulls BuildHulls() => new Hulls(positions.ToArray(), vertexCounts.ToArray());

        /// <summary>A turn that takes y along <paramref name="axis"/>.</summary>
        static Affine FrameAlong(Vec3 axis)
        {
            Vec3 y = axis.Length > 1e-6f ? axis * (1 / axis.Length) : new Vec3(0, 1, 0);
            Vec3 x = Cross(y, Math.Abs(y.Z) < 0.7f ? new Vec3(0, 0, 1) : new Vec3(1, 0, 0));
            x *= 1 / x.Length;
            return new Affine(x, y, Cross(x, y), Vec3.Zero);
        }

        static Vec3 Cross(Vec3 a, Vec3 b) =>
            new Vec3(a.Y * b.Z - a.Z * b.Y, a.Z * b.X - a.X * b.Z, a.X * b.Y - a.Y * b.X);

        void RequireRoom(long triangles)
        {
            if (TriangleCount + triangles > Constants.MaxTriangles)
            {
                throw new GroundworkException(
                    ResultCode.Limit, "triangles",
                    $"triangles would be {TriangleCount + triangles}, past the limit of {Constants.MaxTriangles}");
            }
        }

        void AddGrid(int first, int rows, int columns, bool[,] solid, byte material)
        {
            vertexCounts.Add(rows * columns);
            for (int row = 0; row < rows - 1; row++)
            {
                for (int column = 0; column < columns - 1; column++)
                {
                    if (solid == null || solid[row, column])
                    {
                        int near = first + row * columns + column, far = near + columns;
                        AddTriangle(near, far, far + 1, material);
                        AddTriangle(near, far + 1, near + 1, material);
                    }
                }
            }
        }

        void AddTriangle(int a, int b, int c, byte material)
        {
            indices.Add(a);
            indices.Add(b);
            indices.Add(c);
            materials.Add(material);
        }
    }
}
