# Driver for Perl's URI::Escape.

use strict;
use warnings;

unless (eval { require URI; require URI::Escape }) {
    warn "no module URI\n";
    exit 3;
}

my %functions = (
    'encode perl.uri_escape_utf8' => sub {
        my ($s) = @_;
        # Unlike Encode's strict UTF-8, this lets lone surrogates through.
        utf8::decode($s) or die "input is not text\n";
        return URI::Escape::uri_escape_utf8($s);
    },
    'decode perl.uri_unescape' => sub { return scalar URI::Escape::uri_unescape($_[0]) },
);

my $call = $functions{"@ARGV"} or die "unknown function @ARGV\n";
printf "Perl %vd, URI %s\n", $^V, URI->VERSION;
while (my $line = <STDIN>) {
    chomp $line;
    print unpack('H*', $call->(pack 'H*', $line)), "\n";
}
