//! Each layer, forward alone and with its gradients, on a batch the size of one of Math23K's.
//!
//! `cargo bench -p mwp-benches --features criterion --bench layers`

use criterion::{Criterion, Throughput};
use mwp::model::layers::{
    Activation, Attention, BiRnn, Cell, Device, Embedding, Init, LayerNorm, Linear, Pass, Segments, Tensor,
    WeightError, Weights,
};

// As in the `mwp` command.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const WIDTH: usize = 256;
const WORDS: usize = 4_000;

type Layer<'a> = &'a dyn Fn(Tensor<2>, &mut Pass) -> Tensor<2>;

fn main() -> Result<(), WeightError> {
    let weights = Weights::seeded(1, &Device::flex());
    let problems = Segments::new((0..64).map(|index| 28 + index % 8));
    // As a weight, the input gets a gradient too.
    let x = weights.get("x", [problems.rows(), WIDTH], Init::Random(1.0))?;

    let embedding = Embedding::new(&weights.at("embedding"), WORDS, WIDTH, 1.0)?;
    let linear = Linear::new(&weights.at("linear"), WIDTH, 4 * WIDTH)?;
    let norm = LayerNorm::new(&weights.at("norm"), WIDTH)?;
    let lstm = BiRnn::new(&weights.at("lstm"), Cell::Lstm, WIDTH, WIDTH)?;
    let gru = BiRnn::new(&weights.at("gru"), Cell::Gru, WIDTH, WIDTH)?;
    let attention = Attention::within(&problems).scaled_heads(8);
    let layers: [(&str, Layer<'_>); 8] = [
        ("embedding", &|_, pass| embedding.forward((0..problems.rows()).map(|row| row * row % WORDS), pass)),
        ("linear", &|x, pass| linear.forward(x, pass)),
        ("layer norm", &|x, pass| norm.forward(x, pass)),
        ("gelu", &|x, _| Activation::Gelu.forward(x)),
        ("dropout", &|x, pass| pass.dropout(x)),
        ("attention", &|x, _| attention.forward(x.clone(), x.clone(), x)),
        ("bilstm", &|x, pass| lstm.forward(x, &problems, pass).0),
        ("bigru", &|x, pass| gru.forward(x, &problems, pass).0),
    ];

    let mut criterion = Criterion::default().configure_from_args();
    for (name, layer) in layers {
        let forward = |pass: &mut Pass| layer(pass.weight(&x), pass);
        let training = || Pass::training(1, 0.1, Vec::new());
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(problems.rows() as u64));
        group.bench_function("forward", |bencher| bencher.iter(|| forward(&mut training())));
        group.bench_function("with gradients", |bencher| {
            bencher.iter(|| {
                let mut pass = training();
                let loss = forward(&mut pass).sum().reshape([1, 1]);
                pass.backward(&loss)
            });
        });
        group.finish();
    }
    criterion.final_summary();
    Ok(())
}
