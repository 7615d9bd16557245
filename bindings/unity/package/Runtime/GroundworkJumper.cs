using UnityEngine;
using UnityEngine.Events;

namespace Groundwork.Components
{
    /// <summary>A character that walks on the navmesh and jumps. Its transform is its feet.</summary>
    [DisallowMultipleComponent, AddComponentMenu("Groundwork/Jumper")]
    public sealed class GroundworkJumper : GroundworkThing
    {
        public CharacterParams Character = new CharacterParams();

        [Tooltip("The jump table, from the first stage. Stages past its end keep their defaults.")]
        public StageParams[] Stages = { new StageParams() };

        [Tooltip("How it travels when it is sent somewhere with GoTo.")]
        public RouteParams Route = new RouteParams();

        public UnityEvent Arrived = new UnityEvent();

        [Tooltip("Called when it has gone as near as it can, and given up.")]
        public UnityEvent FoundNoRoute = new UnityEvent();

        [Tooltip("Called when a hole has taken it, just before it is deactivated.")]
        public UnityEvent Swallowed = new UnityEvent();

        int stagesGiven;

        /// <summary>For <c>World.Jump</c>, and to pick its events.</summary>
        public CharacterId Id { get; private set; }

        /// <summary>All that an animator needs, as of this frame.</summary>
        public CharacterState State => World.Jump.GetState(Id, Host.Alpha);

        /// <summary>Walks at this velocity until the next call.</summary>
        public void Walk(Vector3 velocity) => World.Jump.SetVelocity(Id, velocity);

        /// <summary>Presses the button.</summary>
        public void Jump() => World.Jump.Jump(Id);

        /// <summary>A press that aims at a point.</summary>
        public void JumpTo(Vector3 aim) => World.Jump.JumpTo(Id, aim);

        /// <summary>Finds its own way there, on foot and by jumps. To chase, call this again.</summary>
        public void GoTo(Vector3 goal) => World.Jump.Go(Id, goal, Route);

        /// <summary>Ends its walking and any <see cref="GoTo"/>.</summary>
        public void Stop() => World.Jump.Stop(Id);

        /// <summary>Moves it at once. Setting its transform does not.</summary>
        public void Teleport(Vector3 feet) => World.Jump.SetPosition(Id, feet);

        public override void Retune()
        {
            World.Jump.SetParams(Id, Character);
            for (int i = 0; i < Mathf.Max(Stages.Length, stagesGiven); i++)
            {
                World.Jump.SetStage(Id, i + 1, i < Stages.Length ? Stages[i] : null);
            }
            stagesGiven = Stages.Length;
        }

        internal override Thing AddThing()
        {
            Id = World.Jump.Add(transform.position, transform.forward, Character);
            Attempt(Retune);
            return Id;
        }

        internal override void RemoveThing() => World.Jump.Remove(Id);

        internal override void Hear(GameEvent happened)
        {
            switch (happened.Type)
            {
                case GameEventType.Arrived: Arrived.Invoke(); break;
                case GameEventType.NoRoute: FoundNoRoute.Invoke(); break;
                case GameEventType.SwallowCharacter: Swallow(Swallowed); break;
            }
        }

        void Update()
        {
            if (IsInWorld)
            {
                CharacterState state = State;
                transform.SetPositionAndRotation(state.Position, Quaternion.LookRotation(state.Facing));
            }
        }

        void OnDrawGizmos()
        {
            if (IsInWorld && (Host.DebugLines || !Application.isPlaying))
            {
                DebugGizmos.Draw(World.Jump.Preview(Id));
            }
        }
    }
}
