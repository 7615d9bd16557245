using System;

namespace Groundwork.Hosting
{
    /// <summary>For an engine with a fixed step of its own, in each of which the world takes one.</summary>
    public static class FixedStep
    {
        /// <summary>The <c>TickRate</c> nearest to steps of <paramref name="seconds"/>.</summary>
        public static int TickRate(float seconds) => (int)Math.Round(Math.Min(1.0 / seconds, int.MaxValue));

        /// <summary>The <c>alpha</c> of a frame drawn at <paramref name="now"/>.</summary>
        public static float Alpha(double now, double lastStep, float stepSeconds) =>
            (float)Math.Max(0, Math.Min(1, (now - lastStep) / stepSeconds));
    }
}
