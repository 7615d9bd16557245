using UnityEngine;
using UnityEngine.Events;

namespace Groundwork.Components
{
    /// <summary>Lets the part, prop, jumper or target on this object catch fire, carry it and burn out.</summary>
    [DisallowMultipleComponent, AddComponentMenu("Groundwork/Fuel")]
    public sealed class GroundworkFuel : GroundworkBehaviour
    {
        [Tooltip("Changing these as you play gives it a full load of fuel again.")]
        public FuelParams Fuel = new FuelParams();

        public UnityEvent Ignited = new UnityEvent();

        [Tooltip("Called when its fuel is spent. Nothing is removed: break it here if you like.")]
        public UnityEvent BurntOut = new UnityEvent();

        [Tooltip("Called when water, smoke or a script puts it out.")]
        public UnityEvent Extinguished = new UnityEvent();

        GroundworkThing owner;
        Thing thing;

        /// <summary>Whether it burns, and how charred, hot and wet it is, for its material.</summary>
        public BurnState State => World.GetBurnState(thing);

        internal override bool IsOutOfDate => ThingOf(owner) != thing;

        /// <summary>Sets it alight in the next step.</summary>
        public void Ignite() => World.Ignite(thing);

        /// <summary>Puts it out in the next step.</summary>
        public void Extinguish() => World.Extinguish(thing);

        public override void Retune() => Set(Fuel);

        internal override void Add()
        {
            owner = SceneGeometry.SolidOn(this) ?? GetComponent<GroundworkTarget>();
            if (owner == null)
            {
                throw new MissingComponentException(
                    "GroundworkFuel needs a part, prop, jumper or target on the same object.");
            }
            thing = Joined(owner);
            Retune();
            Host.Fuels[thing] = this;
        }

        internal override void Remove()
        {
            Host.Fuels.Remove(thing);
            Set(new FuelParams { Duration = 0 });
        }

        internal void Hear(GameEvent happened)
        {
            switch (happened.Type)
            {
                case GameEventType.Ignited: Ignited.Invoke(); break;
                case GameEventType.BurntOut: BurntOut.Invoke(); break;
                case GameEventType.Extinguished: Extinguished.Invoke(); break;
            }
        }

        void Set(FuelParams fuel)
        {
            if (!thing.IsNone)
            {
                World.SetFuel(thing, fuel);
            }
        }
    }
}
