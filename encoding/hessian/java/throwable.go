package java

import "fmt"

// A Throwable is a Java exception as a Go error. A struct that embeds it and has
// a JavaClassName method stands for a subclass with fields of its own.
type Throwable struct {
	Class      string              `hessian:"-"` // empty means java.lang.RuntimeException; unused when embedded
	Message    string              `hessian:"detailMessage,omitempty"`
	Cause      error               `hessian:"cause"`
	StackTrace []StackTraceElement `hessian:"stackTrace,array"`
	Suppressed []error             `hessian:"suppressedExceptions"`
	Fields     []Field             `hessian:"-"` // those of the subclass; unused when embedded
}

// Error returns what Java's toString does: the class, then the message.
func (t *Throwable) Error() string {
	if t.Class == "" || t.Message == "" {
		return t.Class + t.Message
	}
	return t.Class + ": " + t.Message
}

// Unwrap returns the cause.
func (t *Throwable) Unwrap() error { return t.Cause }

// A StackTraceElement is a frame of a Java stack.
type StackTraceElement struct {
	DeclaringClass  string
	MethodName      string
	FileName        string `hessian:",omitempty"`
	LineNumber      int32  // negative if unknown
	ClassLoaderName string `hessian:",omitempty"`
	ModuleName      string `hessian:",omitempty"`
	ModuleVersion   string `hessian:",omitempty"`
}

// JavaClassName names the class.
func (StackTraceElement) JavaClassName() string { return "java.lang.StackTraceElement" }

func (f StackTraceElement) String() string {
	place := f.FileName
	if place == "" {
		place = "Unknown Source"
	} else if f.LineNumber >= 0 {
		place = fmt.Sprintf("%s:%d", place, f.LineNumber)
	}
	return f.DeclaringClass + "." + f.MethodName + "(" + place + ")"
}
