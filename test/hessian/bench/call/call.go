// Package call holds a workload of classes, as a Dubbo service has them. The shared ones name none, and so travel as maps.
package call

import (
	"fmt"
	"time"
)

// Page is the result of a query.
//
//serc:generate hessian
type Page struct {
	Total  int64
	Orders []*Order
}

// Order is an element of a Page.
type Order struct {
	Number   int64
	Customer string
	Status   Status
	Placed   time.Time
	Note     string
	Lines    []Line
}

// Line is a part of an Order.
type Line struct {
	Product  string
	Quantity int32
	Price    float64
}

// Status is an enum.
type Status string

func (Page) JavaClassName() string   { return "com.example.shop.Page" }
func (Order) JavaClassName() string  { return "com.example.shop.Order" }
func (Line) JavaClassName() string   { return "com.example.shop.OrderLine" }
func (Status) JavaClassName() string { return "com.example.shop.Status" }

// SamplePage builds a page with the given number of orders, of one to four lines each.
func SamplePage(orders int) *Page {
	page := &Page{Total: 4711}
	for n := range orders {
		order := &Order{
			Number: 20_260_000_000 + int64(n)*37, Customer: fmt.Sprintf("customer-%04d", n*91%1000),
			Status: []Status{"PLACED", "PAID", "SHIPPED"}[n%3], Placed: time.UnixMilli(1_760_000_000_123 + int64(n)*7_001).UTC(),
			Note: []string{"leave it at the door", "", "请在下午送货", "thanks 🙂"}[n%4],
		}
		for line := range 1 + (n+2)%4 {
			order.Lines = append(order.Lines, Line{fmt.Sprintf("SKU-%06d", n*131+line), int32(1 + line), float64(199+n*250+line) / 100})
		}
		page.Orders = append(page.Orders, order)
	}
	return page
}
