# frozen_string_literal: true

# Driver for Ruby's standard library and WEBrick.

require 'cgi'
require 'erb'
require 'uri'

FUNCTIONS = {
  'encode ruby.CGI.escape' => ->(s) { CGI.escape(s) },
  'encode ruby.ERB.url_encode' => ->(s) { ERB::Util.url_encode(s) },
  'encode ruby.encode_www_form_component' => ->(s) { URI.encode_www_form_component(s) },
  'encode ruby.WEBrick.escape_form' => ->(s) { WEBrick::HTTPUtils.escape_form(s) },
  'decode ruby.CGI.unescape' => ->(s) { CGI.unescape(s) },
  'decode ruby.decode_www_form_component' => ->(s) { URI.decode_www_form_component(s) },
  'decode ruby.WEBrick.unescape_form' => ->(s) { WEBrick::HTTPUtils.unescape_form(s) }
}.freeze

def webrick_version
  require 'webrick'
  "webrick #{WEBrick::VERSION}"
rescue LoadError
  warn 'no gem webrick'
  exit 3
end

def answer(call, line)
  bytes = [line].pack('H*')
  text = bytes.dup.force_encoding(Encoding::UTF_8)
  # Regular expressions raise on a string that claims to be UTF-8 and is not.
  call.call(text.valid_encoding? ? text : bytes).unpack1('H*')
rescue ArgumentError
  'error'
end

op, dialect = ARGV
call = FUNCTIONS.fetch("#{op} #{dialect}")
versions = ["Ruby #{RUBY_VERSION}"]
versions << webrick_version if dialect.include?('WEBrick')
puts versions.join(', ')
$stdin.each_line(chomp: true) { |line| puts answer(call, line) }
