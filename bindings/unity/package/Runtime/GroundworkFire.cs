using UnityEngine;

namespace Groundwork.Components
{
    /// <summary>Starts fires, on the surface nearest to it or where a bottle breaks.</summary>
    [AddComponentMenu("Groundwork/Fire")]
    public sealed class GroundworkFire : GroundworkBehaviour
    {
        [Tooltip("Ignites whenever it joins the world.")]
        public bool IgniteOnEnable = true;

        public FireParams Fire = new FireParams();

        /// <summary>Starts a fire here.</summary>
        public void Ignite() => Ignite(new FireImpact(transform.position));

        /// <summary>Starts a fire anywhere.</summary>
        public FireId Ignite(FireImpact impact) => World.Fire.Ignite(impact, Fire);

        /// <summary>Throws a bottle from here.</summary>
        public FireId Throw(Vector3 velocity) => World.Fire.Throw(transform.position, velocity, Fire);

        /// <summary>A cloud of smoke here, which puts fire out and keeps it out while it lasts.</summary>
        public void Smoke(float radius, float seconds) => World.Fire.SmokeCloud(transform.position, radius, seconds);

        internal override void Add()
        {
            if (IgniteOnEnable && Application.isPlaying)
            {
                Attempt(Ignite);
            }
        }

        internal override void Demonstrate() => Ignite();

        void OnDrawGizmosSelected() =>
            DebugGizmos.Reach(transform.position, 2 * Fire.FlameRadius * Fire.Rings, new Color(1, 0.5f, 0.1f));
    }
}
