using System;

namespace Groundwork.Hosting
{
    /// <summary>What a body near a hole may touch, for an engine that filters by 32 layers.</summary>
    public struct HoleLayers
    {
        readonly int groundMask, wallMask;

        /// <param name="groundMask">A bit for each layer of the ground's colliders.</param>
        /// <param name="wallMask">The same for walls, which hold a tipping or falling body too.</param>
        /// <param name="pieceLayer">The layer of the holes' pieces, and of nothing else.</param>
        /// <param name="busyLayer">The layer of bodies that are not clear, and of nothing else.</param>
        public HoleLayers(int groundMask, int wallMask, int pieceLayer, int busyLayer)
        {
            if ((uint)pieceLayer > 31 || (uint)busyLayer > 31 || pieceLayer == busyLayer)
            {
                throw GroundworkException.Invalid(nameof(pieceLayer), "and busyLayer must differ, from 0 to 31");
            }
            PieceLayer = pieceLayer;
            BusyLayer = busyLayer;
            this.groundMask = groundMask & ~(wallMask | 1 << pieceLayer | 1 << busyLayer);
            this.wallMask = wallMask;
        }

        /// <summary>Put each piece on this.</summary>
        public int PieceLayer { get; }

        /// <summary>Move a body to this while it is not clear.</summary>
        public int BusyLayer { get; }

        /// <summary>The layers that a piece ignores.</summary>
        public int IgnoredByPieces => ~(1 << BusyLayer);

        /// <summary>The layers that a body ignores in a phase.</summary>
        public int IgnoredBy(BodyPhase phase)
        {
            BodyCollisions meets = HoleSystem.PhaseCollisions(phase);
            int pieces = 1 << PieceLayer, busy = 1 << BusyLayer;
            int clear = ~(groundMask | wallMask | pieces | busy);
            // A clear body keeps its own layers: the pieces ignore it.
            return phase == BodyPhase.Clear ? 0 :
                (meets.Ground ? 0 : groundMask) | (meets.Walls ? 0 : wallMask) | (meets.Pieces ? 0 : pieces) |
                (meets.ClearBodies ? 0 : clear) | (meets.OtherBodies ? 0 : busy);
        }
    }

    /// <summary>
    /// Holds a body to its order's <c>MaxRise</c> and <c>MaxSpeed</c> over one step. New hosts call
    /// <see cref="HoleSystem.CorrectBodyMotion"/>, which also lifts it and keeps it in the opening.
    /// </summary>
    public struct BodyRestraint
    {
        readonly float maxRise, maxSpeed, maxHeight;

        /// <summary>From how the body stands before a step of <paramref name="seconds"/>.</summary>
        public BodyRestraint(BodyOrder order, Vec3 position, Vec3 velocity, float seconds)
        {
            maxRise = Math.Max(order.MaxRise, velocity.Y);
            maxSpeed = Math.Max(order.MaxSpeed, LevelSpeed(velocity));
            maxHeight = position.Y + maxRise * seconds;
        }

        /// <summary>Corrects how it stands after that step. False when it needed none.</summary>
        public bool Apply(ref Vec3 position, ref Vec3 velocity)
        {
            float speed = LevelSpeed(velocity);
            if (speed <= maxSpeed && velocity.Y <= maxRise && position.Y <= maxHeight)
            {
                return false;
            }
            float kept = speed > maxSpeed ? maxSpeed / speed : 1;
            velocity = new Vec3(velocity.X * kept, Math.Min(velocity.Y, maxRise), velocity.Z * kept);
            position.Y = Math.Min(position.Y, maxHeight);
            return true;
        }

        static float LevelSpeed(Vec3 velocity) => new Vec3(velocity.X, 0, velocity.Z).Length;
    }
}
