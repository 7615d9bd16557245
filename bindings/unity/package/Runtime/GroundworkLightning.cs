using UnityEngine;

namespace Groundwork.Components
{
    /// <summary>Casts bolts, and chains that leap from one GroundworkTarget to the next.</summary>
    [AddComponentMenu("Groundwork/Lightning")]
    public sealed class GroundworkLightning : GroundworkBehaviour
    {
        [Tooltip("Optional. Bolts follow this target, and its own chains never strike it.")]
        public GroundworkTarget Caster;

        public BoltParams Bolt = new BoltParams();
        public ChainParams Chain = new ChainParams();

        BoltEnd Origin => Caster != null && Caster.IsInWorld
            ? new BoltEnd(Caster.Id, transform.position - Caster.Position)
            : new BoltEnd(transform.position);

        /// <summary>A bolt from here to a point. It hurts nothing.</summary>
        public BoltId Strike(Vector3 point) => World.Lightning.Bolt(Origin, new BoltEnd(point), Bolt);

        /// <summary>A chain that starts with the nearest target in sight.</summary>
        public void Cast() => World.Lightning.Chain(Origin, Chain, Bolt);

        /// <summary>A chain that starts with this target.</summary>
        public ChainId Cast(GroundworkTarget first) => World.Lightning.Chain(Origin, Chain, Bolt, first.Id);

        internal override void Demonstrate()
        {
            if (World.Lightning.Preview(Origin, new Buffer<ChainHit>(), Chain).Count > 0)
            {
                Cast();
            }
            else
            {
                Strike(transform.position + transform.forward * Chain.Range);
            }
        }

        void OnDrawGizmosSelected() => DebugGizmos.Reach(transform.position, Chain.Range, new Color(0.4f, 0.5f, 1));
    }
}
