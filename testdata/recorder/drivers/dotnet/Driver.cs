// Driver for .NET. Lines are UTF-16BE in hex.

using System.Net;
using System.Web;

Func<string, string> call = $"{args[0]} {args[1]}" switch
{
    "encode dotnet.EscapeDataString" => Uri.EscapeDataString,
    "encode dotnet.WebUtility.UrlEncode" => WebUtility.UrlEncode,
    "encode dotnet.HttpUtility.UrlEncode" => HttpUtility.UrlEncode,
    "decode dotnet.UnescapeDataString" => Uri.UnescapeDataString,
    "decode dotnet.WebUtility.UrlDecode" => WebUtility.UrlDecode,
    "decode dotnet.HttpUtility.UrlDecode" => HttpUtility.UrlDecode,
    var name => throw new ArgumentException($"unknown function {name}"),
};

using var output = new StreamWriter(Console.OpenStandardOutput());
output.WriteLine($".NET {Environment.Version}");
while (Console.ReadLine() is { } line)
{
    // An Encoding would replace lone surrogates, so units are converted one by one.
    var units = line.Chunk(4).Select(hex => (char)Convert.ToUInt16(new string(hex), 16));
    var answer = call(string.Concat(units));
    output.WriteLine(string.Concat(answer.Select(unit => $"{(int)unit:x4}")));
}
