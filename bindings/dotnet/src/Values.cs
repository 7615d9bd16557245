// Constructors and conversions for the generated structs.
#pragma warning disable 1591
using System;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Groundwork
{
    /// <summary>A point or a vector. It converts to and from the engine's own.</summary>
    public partial struct Vec3 : IEquatable<Vec3>
    {
        public Vec3(float x, float y, float z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public static Vec3 Zero => default(Vec3);

        public float Length => (float)Math.Sqrt(X * X + Y * Y + Z * Z);

#if UNITY_5_3_OR_NEWER
        public static implicit operator Vec3(Vector3 v) => new Vec3(v.x, v.y, v.z);
#else
        public static implicit operator Vec3(Vector3 v) => new Vec3(v.X, v.Y, v.Z);
#endif
        public static implicit operator Vector3(Vec3 v) => new Vector3(v.X, v.Y, v.Z);
        public static Vec3 operator +(Vec3 a, Vec3 b) => new Vec3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
        public static Vec3 operator -(Vec3 a, Vec3 b) => new Vec3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
        public static Vec3 operator *(Vec3 v, float by) => new Vec3(v.X * by, v.Y * by, v.Z * by);

        // With a conversion each way, a sum of one of each would otherwise be ambiguous.
        public static Vector3 operator +(Vector3 a, Vec3 b) => a + (Vector3)b;
        public static Vector3 operator +(Vec3 a, Vector3 b) => (Vector3)a + b;
        public static Vector3 operator -(Vector3 a, Vec3 b) => a - (Vector3)b;
        public static Vector3 operator -(Vec3 a, Vector3 b) => (Vector3)a - b;

        public bool Equals(Vec3 other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);
        public override bool Equals(object other) => other is Vec3 && Equals((Vec3)other);
        public override int GetHashCode() => X.GetHashCode() ^ Y.GetHashCode() << 2 ^ Z.GetHashCode() >> 2;
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    public partial struct Quat : IEquatable<Quat>
    {
        public Quat(float x, float y, float z, float w)
        {
            X = x;
            Y = y;
            Z = z;
            W = w;
        }

        public static Quat Identity => new Quat(0, 0, 0, 1);

#if UNITY_5_3_OR_NEWER
        public static implicit operator Quat(Quaternion q) => new Quat(q.x, q.y, q.z, q.w);
#else
        public static implicit operator Quat(Quaternion q) => new Quat(q.X, q.Y, q.Z, q.W);
#endif
        public static implicit operator Quaternion(Quat q) => new Quaternion(q.X, q.Y, q.Z, q.W);

        public bool Equals(Quat other) => new Vec3(X, Y, Z).Equals(new Vec3(other.X, other.Y, other.Z)) && W.Equals(other.W);
        public override bool Equals(object other) => other is Quat && Equals((Quat)other);
        public override int GetHashCode() => new Vec3(X, Y, Z).GetHashCode() ^ W.GetHashCode() >> 1;
    }

    public partial struct RigidPose
    {
        public RigidPose(Vec3 position) : this(position, Quat.Identity) { }

        public RigidPose(Vec3 position, Quat rotation)
        {
            Position = position;
            Rotation = rotation;
        }
    }

    public partial struct Box
    {
        public Box(Vec3 min, Vec3 max)
        {
            Min = min;
            Max = max;
        }

        public static Box Around(Vec3 center, Vec3 size) => new Box(center - size * 0.5f, center + size * 0.5f);
    }

    public partial struct Capsule
    {
        public Capsule(Vec3 a, Vec3 b, float radius)
        {
            A = a;
            B = b;
            Radius = radius;
        }
    }

    /// <summary>A ray that ends.</summary>
    public partial struct Segment
    {
        public Segment(Vec3 from, Vec3 to)
        {
            From = from;
            To = to;
        }
    }

    public partial struct FireImpact
    {
        public FireImpact(Vec3 position, Vec3 normal = default(Vec3), Vec3 direction = default(Vec3))
        {
            Position = position;
            Normal = normal;
            Direction = direction;
        }
    }

    public partial struct BoltEnd
    {
        public BoltEnd(Vec3 position) : this(default(TargetId), position) { }

        public BoltEnd(TargetId target, Vec3 offset = default(Vec3))
        {
            Position = offset;
            Target = target;
        }
    }

    public partial struct Thing : IEquatable<Thing>
    {
        public Thing(ThingKind kind, uint id)
        {
            Kind = kind;
            Id = id;
        }

        public bool IsNone => Kind == ThingKind.None;

        public bool Equals(Thing other) => Kind == other.Kind && Id == other.Id;
        public override bool Equals(object other) => other is Thing && Equals((Thing)other);
        public override int GetHashCode() => unchecked((int)Id * 8 + (int)Kind);
        public override string ToString() => $"{Kind} {Id}";
        public static bool operator ==(Thing a, Thing b) => a.Equals(b);
        public static bool operator !=(Thing a, Thing b) => !a.Equals(b);
    }

    public partial struct BodyId
    {
        /// <summary>For <c>DropsContact</c>: a body that is clear, or that was never added.</summary>
        public static BodyId AnyClear => new BodyId(Constants.AnyClearBody);
    }
}
