using System;
using System.Runtime.InteropServices;

namespace Groundwork
{
    /// <summary>Static triangles that answer rays, sweeps and nearest points, on any thread.</summary>
    public sealed unsafe partial class Level
    {
        /// <summary>Builds a level from a copy of these.</summary>
        /// <param name="positions">The vertices.</param>
        /// <param name="indices">Three a triangle; none when the positions are themselves triangles.</param>
        /// <param name="materials">One a triangle; none for all 0.</param>
        public Level(
            ReadOnlySpan<Vec3> positions,
            ReadOnlySpan<int> indices = default(ReadOnlySpan<int>),
            ReadOnlySpan<byte> materials = default(ReadOnlySpan<byte>))
        {
            SetHandle(TriangleList.Create(
                Native.gw_level_create, positions, indices, materials, nameof(materials)));
        }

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
        /// <summary>Builds a navmesh from a copy of these.</summary>
        /// <param name="positions">The vertices, which triangles need not share.</param>
        /// <param name="indices">Three a triangle; none when the positions are themselves triangles.</param>
        /// <param name="areas">One a triangle; none for all 0.</param>
        public Navmesh(
            ReadOnlySpan<Vec3> positions,
            ReadOnlySpan<int> indices = default(ReadOnlySpan<int>),
            ReadOnlySpan<byte> areas = default(ReadOnlySpan<byte>))
        {
            SetHandle(TriangleList.Create(
                Native.gw_navmesh_create, positions, indices, areas, nameof(areas)));
        }

        /// <summary>From the three arrays of Unity's <c>NavMeshTriangulation</c>.</summary>
        public static Navmesh FromTriangulation(ReadOnlySpan<Vec3> vertices, int[] indices, int[] areas)
        {
            // An area past a byte must stay out of range, for the library to refuse.
            byte[] narrow = Array.ConvertAll(areas, area => (byte)Math.Min((uint)area, byte.MaxValue));
            return new Navmesh(vertices, indices, narrow);
        }
    }

    /// <summary>Checks the lengths that C takes on trust.</summary>
    internal static unsafe class TriangleList
    {
        public delegate ResultCode Maker(
            Vec3* positions, int vertexCount, int* indices, int triangleCount, byte* tags,
            NativeAllocator* allocator, IntPtr* made, NativeError* error);

        public static int CountTriangles(int cornerCount, string name)
        {
            if (cornerCount % 3 != 0)
            {
                throw GroundworkException.Invalid(name, $"must hold three a triangle, and holds {cornerCount}");
            }
            return cornerCount / 3;
        }

        public static IntPtr Create(
            Maker make, ReadOnlySpan<Vec3> positions, ReadOnlySpan<int> indices, ReadOnlySpan<byte> tags,
            string tagsName)
        {
            int count = indices.IsEmpty
                ? CountTriangles(positions.Length, nameof(positions))
                : CountTriangles(indices.Length, nameof(indices));
            if (!tags.IsEmpty && tags.Length != count)
            {
                throw GroundworkException.Invalid(
                    tagsName, $"must hold one for each of {count} triangles, and holds {tags.Length}");
            }
            IntPtr made = IntPtr.Zero;
            NativeError error;
            fixed (Vec3* positionsAt = &MemoryMarshal.GetReference(positions))
            fixed (int* indicesAt = &MemoryMarshal.GetReference(indices))
            fixed (byte* tagsAt = &MemoryMarshal.GetReference(tags))
            {
                ResultCode code = make(
                    positionsAt, positions.Length, indices.IsEmpty ? null : indicesAt, count,
                    tags.IsEmpty ? null : tagsAt, null, &made, &error);
                GroundworkException.Check(code, &error);
            }
            return made;
        }
    }
}
