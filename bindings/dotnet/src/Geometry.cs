using System;
using System.Runtime.InteropServices;

namespace Groundwork
{
    /// <summary>Static triangles that answer rays, sweeps and nearest points, on any thread.</summary>
    public sealed unsafe partial class Level
    {
        /// <summary>Casts each ray into the same entry of <paramref name="hits"/>.</summary>
        public void Raycast(ReadOnlySpan<Segment> rays, Span<Hit> hits)
        {
            if (hits.Length < rays.Length)
            {
                throw GroundworkException.Invalid(nameof(hits), "must have an entry for each ray");
            }
            if (rays.IsEmpty)
            {
                return;
            }
            NativeError error;
            using (var level = new Lease(this))
            fixed (Segment* raysAt = &MemoryMarshal.GetReference(rays))
            fixed (Hit* hitsAt = &MemoryMarshal.GetReference(hits))
            {
                GroundworkException.Check(
                    Native.gw_level_raycast_range(level.Pointer, raysAt, hitsAt, 0, rays.Length, &error),
                    &error);
            }
        }
    }

    /// <summary>The triangles on which a character may stand. Any thread may ask it.</summary>
    public sealed unsafe partial class Navmesh
    {
        /// <summary>From the three arrays of Unity's <c>NavMeshTriangulation</c>.</summary>
        public static Navmesh FromTriangulation(ReadOnlySpan<Vec3> vertices, int[] indices, int[] areas)
        {
            // An area past a byte must stay out of range, for the library to refuse.
            byte[] narrow = Array.ConvertAll(areas, area => (byte)Math.Min((uint)area, byte.MaxValue));
            return new Navmesh(vertices, indices, narrow);
        }
    }

    /// <summary>Checks the lengths that C takes on trust.</summary>
    internal static class TriangleList
    {
        public static int CountTriangles(int cornerCount, string name)
        {
            if (cornerCount % 3 != 0)
            {
                throw GroundworkException.Invalid(name, $"must hold three a triangle, and holds {cornerCount}");
            }
            return cornerCount / 3;
        }

        public static int Count(
            ReadOnlySpan<Vec3> positions, ReadOnlySpan<int> indices,
            ReadOnlySpan<byte> tags = default(ReadOnlySpan<byte>), string tagsName = null)
        {
            int count = indices.IsEmpty
                ? CountTriangles(positions.Length, nameof(positions))
                : CountTriangles(indices.Length, nameof(indices));
            if (!tags.IsEmpty && tags.Length != count)
            {
                throw GroundworkException.Invalid(
                    tagsName, $"must hold one for each of {count} triangles, and holds {tags.Length}");
            }
            return count;
        }
    }
}
