package hessian_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"

	"github.com/serc/serc/encoding/hessian"
	"github.com/serc/serc/encoding/hessian/java"
)

type User struct {
	Name   string
	Age    int32
	Friend *User
}

func (User) JavaClassName() string { return "com.example.User" }

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	ann := &User{Name: "Ann", Age: 30}
	ann.Friend = &User{Name: "Bo", Friend: ann}
	data, err := hessian.Marshal(ann)
	check(err)

	var back User
	check(hessian.Unmarshal(data, &back))
	fmt.Println(back.Friend.Name, back.Friend.Friend == &back)
	// Output: Bo true
}

func ExampleNewEncoder() {
	hessian.RegisterPOJO(&User{})

	ann := &User{Name: "Ann"}
	e := hessian.NewEncoder()
	for _, argument := range []any{"rename", ann, ann} {
		check(e.Encode(argument))
	}

	d := hessian.NewDecoder(e.Buffer())
	method, _ := d.Decode()
	first, _ := d.Decode()
	second, _ := d.Decode()
	fmt.Println(method, first.(*User).Name, first == second)
	// Output: rename Ann true
}

func Example_unregistered() {
	v, err := hessian.NewDecoder([]byte("C\x05Point\x92\x01x\x01y\x60\x93\x94")).Decode()
	check(err)
	point := v.(*java.Object)
	y, _ := point.Get("y")
	fmt.Println(point.Class, y)
	// Output: Point 4
}

func Example_exception() {
	data, err := hessian.Marshal(&java.Throwable{Class: "java.io.IOException", Message: "cannot save", Cause: io.ErrShortWrite})
	check(err)

	var thrown error
	check(hessian.Unmarshal(data, &thrown))
	fmt.Println(thrown)
	fmt.Println(errors.Unwrap(thrown))
	// Output:
	// java.io.IOException: cannot save
	// java.lang.RuntimeException: short write
}

func ExampleNewStreamDecoder() {
	var pipe bytes.Buffer
	e := hessian.NewStreamEncoder(&pipe)
	check(e.Encode(User{Name: "Ann"}))
	check(e.Encode(User{Name: "Bo"}))

	for d := hessian.NewStreamDecoder(&pipe); ; {
		var user User
		err := d.Decode(&user)
		if err == io.EOF {
			break
		}
		check(err)
		fmt.Println(user.Name)
	}
	// Output:
	// Ann
	// Bo
}
