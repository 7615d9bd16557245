using UnityEngine;

namespace Groundwork.Components
{
    /// <summary>Pours oil, which burns, or water, which puts fire out and carries a current.</summary>
    [AddComponentMenu("Groundwork/Liquid")]
    public sealed class GroundworkLiquid : GroundworkBehaviour
    {
        [Tooltip("Pours in its first step, when the tiles and parts under it have joined too.")]
        public bool PourOnEnable = true;

        public PourParams Liquid = new PourParams();

        bool isDue;

        /// <summary>Pours onto the ground below this object.</summary>
        public void Pour() => Pour(transform.position);

        /// <summary>Pours onto the ground below any point.</summary>
        public void Pour(Vector3 position) => World.Fire.Pour(position, Liquid);

        internal override void Add() => isDue = PourOnEnable && Application.isPlaying;

        internal override void BeforeStep()
        {
            if (isDue)
            {
                isDue = false;
                Attempt(Pour);
            }
        }

        internal override void Demonstrate() => Pour();

        void OnDrawGizmosSelected() => DebugGizmos.Reach(transform.position, Liquid.Radius, new Color(0.2f, 0.6f, 1));
    }
}
