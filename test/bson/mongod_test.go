package bson_test

import (
	"cmp"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	driver "go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/serc/serc/encoding/bson"
	"github.com/serc/serc/test/bson/model"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// startMongod runs a server of the test's own on loopback, and connects to it.
func startMongod(t *testing.T) *mongo.Client {
	free := must(net.Listen("tcp", "127.0.0.1:0"))
	port, dir := strconv.Itoa(free.Addr().(*net.TCPAddr).Port), t.TempDir()
	_ = free.Close()
	program := filepath.Join(cmp.Or(os.Getenv("SERC_TOOLS"), "../../.tools"), "mongodb", "bin", "mongod")
	log := filepath.Join(dir, "log")
	server := exec.CommandContext(t.Context(), program, "--bind_ip", "127.0.0.1", "--port", port, "--nounixsocket",
		"--dbpath", dir, "--logpath", log, "--wiredTigerCacheSizeGB", "0.25")
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	client := must(mongo.Connect(options.Client().ApplyURI("mongodb://127.0.0.1:" + port).SetDirect(true).SetServerSelectionTimeout(2 * time.Minute)))
	t.Cleanup(func() { _ = client.Disconnect(t.Context()) })
	if err := client.Ping(t.Context(), nil); err != nil {
		t.Fatalf("%v; the log: %s", err, must(os.ReadFile(log)))
	}
	return client
}

func TestTheDriverStoresAndFindsGeneratedTypes(t *testing.T) {
	ctx, orders := t.Context(), startMongod(t).Database("shop").Collection("orders")
	customer := bson.ObjectID(driver.NewObjectID())
	want := model.Order{
		Placed: time.UnixMilli(1_700_000_000_123).UTC(), Total: must(driver.ParseDecimal128("19.99")),
		Token: driver.Binary{Subtype: 0x80, Data: []byte{1, 2}}, Items: []model.Item{{SKU: "tea", Quantity: 2}},
		Rest: map[string]any{"customer": customer, "address": bson.D{{Key: "city", Value: "Zürich"}}},
	}
	want.ID = must(orders.InsertOne(ctx, want)).InsertedID.(driver.ObjectID)
	must(orders.InsertOne(ctx, &model.Order{Total: must(driver.ParseDecimal128("5"))}))
	must(orders.UpdateByID(ctx, want.ID, driver.M{"$push": driver.M{"items": model.Item{SKU: "cup", Quantity: 1}}}))
	want.Items = append(want.Items, model.Item{SKU: "cup", Quantity: 1})

	// The server can compare only what it has understood.
	var found []model.Order
	filter := driver.M{
		"total": driver.M{"$gt": 19.5}, "placed": driver.M{"$gt": time.Unix(1e9, 0)}, "items.quantity": 2, "customer": customer, "address.city": "Zürich",
	}
	if err := must(orders.Find(ctx, filter)).All(ctx, &found); err != nil {
		t.Fatal(err)
	}
	generated.Same(t, found, []model.Order{want})
}
