namespace Groundwork.Components
{
    /// <summary>A component that is a thing in the world's space: a part, tile, prop, jumper or target.</summary>
    public abstract class GroundworkThing : GroundworkBehaviour
    {
        /// <summary>For <c>World.Space</c>, and to pick its events. None while it is in no world.</summary>
        public Thing Thing { get; private set; }

        /// <summary>Adds it to the space.</summary>
        internal abstract Thing AddThing();

        internal abstract void RemoveThing();

        /// <summary>Takes an event that names it.</summary>
        internal virtual void Hear(GameEvent happened) { }

        internal sealed override void Add()
        {
            Thing = AddThing();
            Host.Things[Thing] = this;
        }

        internal sealed override void Remove()
        {
            Host.Things.Remove(Thing);
            Thing = default(Thing);
            RemoveThing();
        }
    }
}
