using UnityEngine;

namespace Groundwork.Components
{
    /// <summary>A character that walks on the navmesh and jumps. Its transform is its feet.</summary>
    [DisallowMultipleComponent, AddComponentMenu("Groundwork/Jumper")]
    public sealed class GroundworkJumper : GroundworkBehaviour
    {
        public CharacterParams Character = new CharacterParams();

        [Tooltip("The jump table, from the first stage. Stages past its end keep their defaults.")]
        public StageParams[] Stages = { new StageParams() };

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

        internal override void Add()
        {
            Id = World.Jump.Add(transform.position, transform.forward, Character);
            Attempt(Retune);
        }

        internal override void Remove() => World.Jump.Remove(Id);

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
