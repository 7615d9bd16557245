using UnityEngine;

namespace Groundwork.Components
{
    /// <summary>Gives a material number to the colliders on and under this object. Others have 0.</summary>
    [DisallowMultipleComponent, AddComponentMenu("Groundwork/Surface")]
    public sealed class GroundworkSurface : MonoBehaviour
    {
        [Tooltip("The world's Flammability and a field's Materials go by this."), Range(0, 255)]
        public int Material = 1;
    }
}
