using Groundwork;
using Groundwork.Components;
using UnityEngine;

/// <summary>Starts a fire wherever a character lands.</summary>
public class Stomper : MonoBehaviour
{
    public GroundworkWorld World;
    public GroundworkJumper Jumper;
    public GroundworkFire Fire;

    void OnEnable() => World.Happened += OnHappened;

    void OnDisable() => World.Happened -= OnHappened;

    void OnHappened(GameEvent happened)
    {
        if (happened.Type == GameEventType.Land && happened.Character == Jumper.Id)
        {
            Fire.Ignite(new FireImpact(happened.Position));
        }
    }
}
