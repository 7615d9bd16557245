using UnityEngine;

namespace Groundwork.Components
{
    static class DebugGizmos
    {
        const int ArcSegments = 24;

        static readonly Buffer<DebugLine> Lines = new Buffer<DebugLine>(), None = new Buffer<DebugLine>();

        public static void Reach(Vector3 center, float radius, Color color)
        {
            Gizmos.color = color;
            Gizmos.DrawWireSphere(center, radius);
        }

        public static void Draw(World world)
        {
            Draw(world.Fire.IsLeftOut ? None : world.Fire.GetDebugLines(Lines));
            Draw(world.Lightning.IsLeftOut ? None : world.Lightning.GetDebugLines(Lines));
            Draw(world.Jump.IsLeftOut ? None : world.Jump.GetDebugLines(Lines));
            Draw(world.Hole.IsLeftOut ? None : world.Hole.GetDebugLines(Lines));
            Draw(world.Grass.IsLeftOut ? None : world.Grass.GetDebugLines(Lines));
        }

        /// <summary>The arc, green when it is direct and amber when the level changed it.</summary>
        public static void Draw(JumpPlan plan)
        {
            if (plan.Outcome == JumpOutcome.Refused)
            {
                return;
            }
            Arc arc = plan.Arc;
            bool isDirect = plan.Outcome == JumpOutcome.Direct;
            Reach(arc.To, 0.2f, isDirect ? new Color(0.2f, 1, 0.6f) : new Color(1, 0.7f, 0.1f));
            float step = arc.Duration / ArcSegments;
            for (int i = 0; i < ArcSegments; i++)
            {
                Gizmos.DrawLine(arc.GetPosition(i * step), arc.GetPosition((i + 1) * step));
            }
        }

        static void Draw(Buffer<DebugLine> lines)
        {
            foreach (DebugLine line in lines)
            {
                Gizmos.color = new Color32((byte)(line.Color >> 16), (byte)(line.Color >> 8), (byte)line.Color, 255);
                Gizmos.DrawLine(line.From, line.To);
            }
        }
    }
}
