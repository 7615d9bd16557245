using System;
using System.Collections.Generic;
using Groundwork.Hosting;
using UnityEngine;
#if !UNITY_6000_0_OR_NEWER
using PhysicsMaterial = UnityEngine.PhysicMaterial;
using PhysicsMaterialCombine = UnityEngine.PhysicMaterialCombine;
#endif

namespace Groundwork.Components
{
    /// <summary>
    /// The kinematic boxes of the holes' rims and shafts. A hole has them only while a prop may touch
    /// them, so that even a query that asks for their layer seldom meets one.
    /// </summary>
    sealed class HolePieces : IDisposable
    {
        readonly HoleLayers layers;
        readonly Buffer<HolePiece> pieces = new Buffer<HolePiece>();
        readonly List<HoleId> inUse = new List<HoleId>();
        readonly List<BoxCollider> boxes = new List<BoxCollider>();
        readonly PhysicsMaterial slippery = new PhysicsMaterial
        {
            staticFriction = 0,
            dynamicFriction = 0,
            frictionCombine = PhysicsMaterialCombine.Minimum,
            bounceCombine = PhysicsMaterialCombine.Minimum,
        };

        public HolePieces(HoleLayers layers)
        {
            this.layers = layers;
        }

        /// <summary>Until a body is inside a shaft they count as still, so that no rim clips one.</summary>
        public void Place(HoleSystem holes, Buffer<BodyOrder> orders)
        {
            bool moving = false;
            inUse.Clear();
            foreach (BodyOrder order in orders)
            {
                moving |= order.Inside;
                if (HoleSystem.PhaseCollisions(order.Phase).Pieces && !inUse.Contains(order.Hole))
                {
                    inUse.Add(order.Hole);
                }
            }
            holes.GetPieces(pieces);
            while (boxes.Count < pieces.Count)
            {
                boxes.Add(NewBox());
            }
            for (int i = 0; i < boxes.Count; i++)
            {
                boxes[i].enabled = i < pieces.Count && !pieces[i].Hole.IsNone && inUse.Contains(pieces[i].Hole);
                if (boxes[i].enabled)
                {
                    Move(boxes[i], pieces[i], moving ? Time.fixedDeltaTime : 0);
                }
            }
        }

        public void Dispose()
        {
            // When the game quits, the boxes may have gone first.
            foreach (BoxCollider box in boxes.FindAll(box => box != null))
            {
                Disposal.Destroy(box.gameObject);
            }
            Disposal.Destroy(slippery);
        }

        // Contacts see the speed of a kinematic move, so it starts as far back as gives the piece's.
        static void Move(BoxCollider box, HolePiece piece, float seconds)
        {
            if (!piece.Extent.Equals((Vec3)box.size))
            {
                box.size = piece.Extent;
            }
            Rigidbody body = box.attachedRigidbody;
            body.position = piece.Pose.Position - piece.Velocity * seconds;
            body.rotation = piece.Pose.Rotation;
            body.MovePosition(piece.Pose.Position);
        }

        BoxCollider NewBox()
        {
            var holder = new GameObject("Hole piece") { layer = layers.PieceLayer };
            holder.hideFlags = HideFlags.HideInHierarchy;
            UnityEngine.Object.DontDestroyOnLoad(holder);
            Rigidbody body = holder.AddComponent<Rigidbody>();
            body.isKinematic = true;
            body.excludeLayers = layers.IgnoredByPieces;
            BoxCollider box = holder.AddComponent<BoxCollider>();
            box.sharedMaterial = slippery;
            box.excludeLayers = layers.IgnoredByPieces;
            return box;
        }
    }
}
