// Client places an order with the example's server, and tracks it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/serc/serc/examples/grpc/shoppb"
	"github.com/serc/serc/grpccodec"
)

func main() {
	address := flag.String("address", "localhost:50051", "where the server listens")
	flag.Parse()
	if err := run(*address); err != nil {
		log.Fatal(err)
	}
}

func run(address string) error {
	connection, err := grpc.NewClient(address,
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithDefaultCallOptions(grpc.ForceCodecV2(grpccodec.New())))
	if err != nil {
		return err
	}
	defer func() { _ = connection.Close() }()
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()

	shop := shoppb.NewShopClient(connection)
	receipt, err := shop.Place(ctx, &shoppb.Order{Items: []shoppb.Item{{Sku: "tea", Quantity: 2}, {Sku: "cup", Quantity: 1}}})
	if err != nil {
		return err
	}
	fmt.Printf("order %d costs %d cents\n", receipt.OrderId, receipt.Cents)

	steps, err := shop.Track(ctx, receipt)
	for err == nil {
		var step *shoppb.Step
		if step, err = steps.Recv(); err == nil {
			fmt.Println(step.Text)
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
