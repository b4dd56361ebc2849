<?php
// Driver for PHP.

declare(strict_types=1);

function query_value(string $s, int $type): string
{
    return substr(http_build_query(['k' => $s], '', '&', $type), 2);
}

$call = match ("$argv[1] $argv[2]") {
    'encode php.urlencode' => urlencode(...),
    'encode php.rawurlencode' => rawurlencode(...),
    'encode php.http_build_query.RFC1738' => fn ($s) => query_value($s, PHP_QUERY_RFC1738),
    'encode php.http_build_query.RFC3986' => fn ($s) => query_value($s, PHP_QUERY_RFC3986),
    'decode php.urldecode' => urldecode(...),
    'decode php.rawurldecode' => rawurldecode(...),
};

echo 'PHP ', PHP_VERSION, "\n";
while (($line = fgets(STDIN)) !== false) {
    echo bin2hex($call(hex2bin(rtrim($line)))), "\n";
}
