// Engine/ stands in for the parts of Unity that the package uses, as its reference describes them.
// It catches mistakes in the components' own logic, and proves nothing about Unity.
using System;
using N = System.Numerics;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public float this[int i] => i == 0 ? x : i == 1 ? y : z;
        public static Vector3 zero => default(Vector3);
        public static Vector3 one => new Vector3(1, 1, 1);
        public static Vector3 up => new Vector3(0, 1, 0);
        public static Vector3 Lerp(Vector3 a, Vector3 b, float t) => a + (b - a) * t;
        public static Vector3 operator +(Vector3 a, Vector3 b) => Of(a.Numeric + b.Numeric);
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + -b;
        public static Vector3 operator -(Vector3 a) => a * -1;
        public static Vector3 operator *(Vector3 a, float by) => Of(a.Numeric * by);
        internal N.Vector3 Numeric => new N.Vector3(x, y, z);
        internal static Vector3 Of(N.Vector3 v) => new Vector3(v.X, v.Y, v.Z);
    }

    public struct Vector4
    {
        public float x, y, z, w;
        public static Vector4 zero => default(Vector4);
        public static implicit operator Vector4(Vector3 v) => new Vector4 { x = v.x, y = v.y, z = v.z };
        public static implicit operator Vector3(Vector4 v) => new Vector3(v.x, v.y, v.z);
        public static Vector4 operator *(Vector4 v, float by) => (Vector3)v * by;
    }

    public struct Quaternion
    {
        public float x, y, z, w;
        public Quaternion(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }
        public static Quaternion identity => new Quaternion(0, 0, 0, 1);
        public static Vector3 operator *(Quaternion q, Vector3 v) => Vector3.Of(N.Vector3.Transform(v.Numeric, q.Numeric));
        internal N.Quaternion Numeric => new N.Quaternion(x, y, z, w);

        public static Quaternion LookRotation(Vector3 level)
        {
            double half = Math.Atan2(level.x, level.z) / 2;
            return new Quaternion(0, (float)Math.Sin(half), 0, (float)Math.Cos(half));
        }
    }

    public struct Matrix4x4
    {
        N.Matrix4x4 m; // Its rows are Unity's columns.
        public static Matrix4x4 identity => new Matrix4x4 { m = N.Matrix4x4.Identity };
        public Matrix4x4 inverse { get { var undone = this; N.Matrix4x4.Invert(m, out undone.m); return undone; } }
        public float this[int i] => i % 4 == 3 ? 0 : ((Vector3)GetColumn(i / 4))[i % 4];
        public static Matrix4x4 operator *(Matrix4x4 a, Matrix4x4 b) => new Matrix4x4 { m = b.m * a.m };

        public static Matrix4x4 TRS(Vector3 move, Quaternion turn, Vector3 scale) => new Matrix4x4
        {
            m = N.Matrix4x4.CreateScale(scale.Numeric) * N.Matrix4x4.CreateFromQuaternion(turn.Numeric) *
                N.Matrix4x4.CreateTranslation(move.Numeric),
        };

        public Vector4 GetColumn(int i) =>
            i == 0 ? new Vector3(m.M11, m.M12, m.M13)
            : i == 1 ? new Vector3(m.M21, m.M22, m.M23)
            : i == 2 ? new Vector3(m.M31, m.M32, m.M33)
            : new Vector3(m.M41, m.M42, m.M43);

        internal Vector3 MultiplyPoint(Vector3 point) => Vector3.Of(N.Vector3.Transform(point.Numeric, m));
    }

    public struct Color
    {
        public float r, g, b;
        public Color(float r, float g, float b) { this.r = r; this.g = g; this.b = b; }
        public Color linear => this;
        public Color gamma => this;
        public static implicit operator Vector4(Color c) => new Vector3(c.r, c.g, c.b);
    }

    public struct Color32
    {
        public Color32(byte r, byte g, byte b, byte a) { }
        public static implicit operator Color(Color32 c) => default(Color);
    }

    public struct Bounds
    {
        public Vector3 center, size;
        public Bounds(Vector3 center, Vector3 size) { this.center = center; this.size = size; }
    }

    public struct LayerMask
    {
        int value;
        public static implicit operator int(LayerMask mask) => mask.value;
        public static implicit operator LayerMask(int bits) => new LayerMask { value = bits };
    }

    public struct Rect { public float y, height; }

    public static class Mathf
    {
        public static int Max(int a, int b) => Math.Max(a, b);
        public static float Max(float a, float b) => Math.Max(a, b);
    }

    // Names that the binding must stay clear of.
    public struct Pose { }
    public struct Ray { }
    public enum Space { }
    public enum EventType { }
    public class Event { }
}
