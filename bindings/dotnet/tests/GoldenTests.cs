using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

/// <summary>Replays the golden scenarios, as scripts/trace.sh recorded them on the native build.</summary>
static class GoldenTests
{
    public static void EveryCallGivesTheNativeAnswerAndTheWorldsEndWithTheHashesOnRecord()
    {
        List<Replay.Record> records = Replay.Read(Runner.TraceFile);
        PlayAll(records);
        string[] compared = records.Where(record => record.Name == "gw_world_hash")
            .Select(record => BitConverter.ToUInt64(record.Outputs[0], 0).ToString("x16")).ToArray();
        string[][] worlds = File.ReadLines(Path.Combine(Runner.GoldenFolder, "hash.txt"))
            .Select(line => line.Split(' ')).Where(words => words[1] == "world").ToArray();
        Expect.That(worlds.Length > 0 && worlds.All(words => compared.Contains(words[2])), "each hash on record");
    }

    public static void AReplayNoticesAnInputThatDiffers()
    {
        List<Replay.Record> records = Replay.Read(Runner.TraceFile);
        records.First(record => record.Name == "gw_hole_add").Inputs[2][2] ^= 8;
        Expect.Throws<InvalidDataException>(() => PlayAll(records));
    }

    static void PlayAll(List<Replay.Record> records)
    {
        var replay = new Replay();
        for (int i = 0; i < records.Count; i++)
        {
            try
            {
                replay.Play(records[i]);
            }
            catch (Exception cause)
            {
                throw new InvalidDataException($"call {i}, {records[i].Name}, differs", cause);
            }
        }
    }
}
