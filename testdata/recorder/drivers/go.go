// Driver for Go's net/url.
package main

import (
	"bufio"
	"encoding/hex"
	"fmt"
	"log"
	"net/url"
	"os"
	"runtime"
	"strings"
)

type function func(string) (string, error)

func infallible(call func(string) string) function {
	return func(s string) (string, error) { return call(s), nil }
}

func escapedPath(s string) string {
	return (&url.URL{Path: s}).EscapedPath()
}

var functions = map[string]function{
	"encode go.QueryEscape":   infallible(url.QueryEscape),
	"encode go.PathEscape":    infallible(url.PathEscape),
	"encode go.EscapedPath":   infallible(escapedPath),
	"decode go.QueryUnescape": url.QueryUnescape,
	"decode go.PathUnescape":  url.PathUnescape,
}

func main() {
	call := functions[os.Args[1]+" "+os.Args[2]]
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	fmt.Fprintln(out, "Go", strings.TrimPrefix(runtime.Version(), "go"))
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		input, err := hex.DecodeString(lines.Text())
		if err != nil {
			log.Fatal(err)
		}
		if output, err := call(string(input)); err != nil {
			fmt.Fprintln(out, "error")
		} else {
			fmt.Fprintf(out, "%x\n", output)
		}
	}
}
