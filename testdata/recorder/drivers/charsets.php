<?php
// Driver for mbstring's charsets. The first argument names one.

[, $charset, $op, $function] = $argv;
if (!extension_loaded('mbstring')) {
    fwrite(STDERR, "no mbstring\n");
    exit(3);
}
mb_substitute_character(['encode table' => 'none', 'decode table' => 0xFFFD]["$op $function"] ?? ord('?'));

$write = fn ($text) => mb_convert_encoding($text, $charset, 'UTF-8');
$read = fn ($bytes) => mb_convert_encoding($bytes, 'UTF-8', $charset);
$call = match ("$op $function") {
    'encode php.urlencode' => fn ($s) => urlencode($write($s)),
    'encode php.rawurlencode' => fn ($s) => rawurlencode($write($s)),
    'decode php.urldecode' => fn ($s) => $read(urldecode($s)),
    'decode php.rawurldecode' => fn ($s) => $read(rawurldecode($s)),
    'encode table' => fn ($s) => mb_convert_encoding($write($s), 'UTF-8', 'ISO-8859-1'),
    'decode table' => fn ($s) => $read(mb_convert_encoding($s, 'ISO-8859-1', 'UTF-8')),
};

ob_start(chunk_size: 1 << 16);
echo 'PHP ', PHP_VERSION, "\n";
while (($line = fgets(STDIN)) !== false) {
    echo bin2hex($call(hex2bin(rtrim($line)))), "\n";
}
