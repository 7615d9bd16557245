using UnityEngine;

namespace Groundwork.Components
{
    /// <summary>Says what the part, tile, prop or jumper on this object stops, as a fence stops only walkers.</summary>
    [DisallowMultipleComponent, AddComponentMenu("Groundwork/Stops")]
    public sealed class GroundworkStops : GroundworkBehaviour
    {
        public bool Flames = true, Bottles = true, Bolts = true, Sight = true, Walkers = true;

        [Tooltip("Holes ride on it and keep clear of it. Clear this on a prop that they should swallow.")]
        public bool Holes = true;

        GroundworkThing owner;
        Thing thing;

        internal override bool IsOutOfDate => ThingOf(owner) != thing;

        Stops Mask =>
            If(Flames, Stops.Flames) | If(Bottles, Stops.Bottles) | If(Bolts, Stops.Bolts) |
            If(Sight, Stops.Sight) | If(Walkers, Stops.Walkers) | If(Holes, Stops.Holes);

        public override void Retune() => Set(Mask);

        internal override void Add()
        {
            owner = SceneGeometry.SolidOn(this) ?? throw new MissingComponentException(
                "GroundworkStops needs a part, tile, prop or jumper on the same object.");
            thing = Joined(owner);
            Retune();
        }

        internal override void Remove() => Set(Constants.StopsDefault);

        static Stops If(bool isOn, Stops bit) => isOn ? bit : Stops.Nothing;

        void Set(Stops mask)
        {
            if (!thing.IsNone)
            {
                World.Space.SetThingStops(thing, mask);
            }
        }
    }
}
