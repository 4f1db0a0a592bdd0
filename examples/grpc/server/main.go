// Server is a gRPC server whose messages go through serc. Any gRPC client can call it.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"net"
	"sync/atomic"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/serc/serc/examples/grpc/shoppb"
	"github.com/serc/serc/grpccodec"
)

var prices = map[string]int64{"tea": 450, "cup": 1200}

type shop struct{ orders atomic.Uint64 }

func (s *shop) Place(_ context.Context, order *shoppb.Order) (*shoppb.Receipt, error) {
	var cents int64
	for _, item := range order.Items {
		price, ok := prices[item.Sku]
		if !ok {
			return nil, status.Errorf(codes.NotFound, "the shop has no %q", item.Sku)
		}
		cents += price * int64(item.Quantity)
	}
	return &shoppb.Receipt{OrderId: s.orders.Add(1), Cents: cents}, nil
}

func (s *shop) Track(receipt *shoppb.Receipt, stream shoppb.Shop_TrackServer) error {
	for _, step := range []string{"packed", "shipped", "delivered"} {
		if err := stream.Send(&shoppb.Step{Text: fmt.Sprintf("order %d is %s", receipt.OrderId, step)}); err != nil {
			return err
		}
	}
	return nil
}

func main() {
	address := flag.String("address", "localhost:50051", "where to listen")
	flag.Parse()
	listener, err := net.Listen("tcp", *address)
	if err != nil {
		log.Fatal(err)
	}
	server := grpc.NewServer(grpc.ForceServerCodecV2(grpccodec.New()))
	shoppb.RegisterShopServer(server, new(shop))
	fmt.Println("listening on", listener.Addr())
	log.Fatal(server.Serve(listener))
}
