//! Updates of weights, in one sweep over memory on the CPU.

use std::collections::BTreeMap;

use burn::{backend::Flex, tensor::Tensor};

use crate::{
    Values, Weight, WeightError,
    cpu::{dot, vectorized},
    is_cpu,
    ops::on_cpu,
    values,
};

/// The gradients of a pass, by the names of their weights.
#[derive(Debug, Default)]
pub struct Gradients(pub(crate) BTreeMap<String, Tensor<2>>);

impl Gradients {
    /// Removes and returns one weight's gradient.
    pub fn take(&mut self, weight: &Weight) -> Option<Tensor<2>> {
        self.0.remove(weight.name())
    }

    /// The sum of the squares of gradients on one device, added in their order.
    pub fn squared_norm<'a>(gradients: impl IntoIterator<Item = &'a Tensor<2>>) -> f32 {
        let gradients: Vec<_> = gradients.into_iter().cloned().collect();
        if gradients.iter().all(|gradient| is_cpu(&gradient.device())) {
            let squares = |data: &[f32]| vectorized!(dot(data, data));
            return gradients.into_iter().map(|gradient| squares(on_cpu(gradient).storage())).sum();
        }
        // Each reading waits for the device, so there is one.
        let squares = gradients.into_iter().map(|gradient| (gradient.clone() * gradient).sum().reshape([1, 1]));
        values(Tensor::cat(squares.collect(), 0)).into_iter().sum()
    }
}

/// A rule for updates.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// Adam, with decoupled weight decay.
    Adam,
    /// Stochastic gradient descent, whose momentum is the first beta.
    Sgd,
}

/// The settings of one update.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Update {
    /// The rule.
    pub method: Method,
    /// The learning rate.
    pub rate: f32,
    /// The decay of the averages of the gradient and of its square.
    pub betas: [f32; 2],
    /// The share of the rate by which weights shrink. Biases and gains do not.
    pub weight_decay: f32,
    /// What the gradient is multiplied by first.
    pub scale: f32,
    /// The number of this update, from 1.
    pub step: usize,
}

impl Update {
    /// The `step`th update by a method at a rate, without weight decay or scaling.
    pub fn new(method: Method, rate: f32, step: usize) -> Self {
        Self { method, rate, betas: [0.9, 0.99], weight_decay: 0.0, scale: 1.0, step }
    }
}

const EPSILON: f32 = 1e-8;

/// One weight and the running averages of its gradient.
#[derive(Debug)]
pub struct Optimizer {
    weight: Weight,
    moments: [Tensor<2>; 2],
}

impl Optimizer {
    /// Starts from zero averages.
    pub fn new(weight: Weight) -> Self {
        let tensor = weight.tensor();
        Self { weight, moments: [tensor.zeros_like(), tensor.zeros_like()] }
    }

    /// The weight that this updates.
    pub fn weight(&self) -> &Weight {
        &self.weight
    }

    /// The averages of the gradient and of its square, for a checkpoint.
    pub fn moments(&self) -> [Values; 2] {
        self.moments.clone().map(Values::of)
    }

    /// Restores what [`Optimizer::moments`] gave.
    ///
    /// # Errors
    /// If a shape differs from the weight's.
    pub fn set_moments(&mut self, moments: [Values; 2]) -> Result<(), WeightError> {
        for (moment, values) in self.moments.iter_mut().zip(moments) {
            *moment = values.with_shape(self.weight.name(), moment.dims())?.into_tensor(&moment.device());
        }
        Ok(())
    }

    /// Moves the weight against its gradient.
    pub fn step(&mut self, gradient: Tensor<2>, update: Update) {
        let rule = Rule::new(update, gradient.dims()[0] > 1);
        let moments = &mut self.moments;
        if is_cpu(&gradient.device()) {
            self.weight.update(|weight| rule.fused(weight, moments, gradient));
        } else {
            self.weight.update(|weight| rule.portable(weight, moments, gradient));
        }
    }
}

/// An update as coefficients, with Adam's correction of its early averages folded in.
#[derive(Clone, Copy)]
struct Rule {
    adaptive: bool,
    scale: f32,
    betas: [f32; 2],
    /// The share of the new gradient in the first average.
    share: f32,
    shrink: f32,
    rate: f32,
    epsilon: f32,
}

impl Rule {
    fn new(update: Update, decays: bool) -> Self {
        let Update { method, rate, betas, weight_decay, scale, step } = update;
        let shrink = if decays { 1.0 - rate * weight_decay } else { 1.0 };
        let [first, second] = betas.map(|beta| 1.0 - beta.powf(step as f32));
        let sgd = Self { adaptive: false, scale, betas, share: 1.0, shrink, rate, epsilon: 0.0 };
        match method {
            Method::Sgd => sgd,
            Method::Adam => {
                let (rate, epsilon) = (rate * second.sqrt() / first, EPSILON * second.sqrt());
                Self { adaptive: true, share: 1.0 - betas[0], rate, epsilon, ..sgd }
            }
        }
    }

    fn fused(self, weight: Tensor<2>, moments: &mut [Tensor<2>; 2], gradient: Tensor<2>) -> Tensor<2> {
        let [mut first, mut second] = moments.each_mut().map(|moment| on_cpu(moment.extract()));
        let (mut weight, gradient) = (on_cpu(weight), on_cpu(gradient));
        let averages = first.storage_mut::<f32>().iter_mut().zip(second.storage_mut::<f32>());
        let elements = weight.storage_mut::<f32>().iter_mut().zip(gradient.storage::<f32>()).zip(averages);
        vectorized!({
            let Self { adaptive, scale, betas, share, shrink, rate, epsilon } = self;
            // Averages of unused rows would decay into the subnormal range, which is slow.
            let flushed = |x: f32| if x.abs() < 1e-30 { 0.0 } else { x };
            for ((weight, gradient), (first, second)) in elements {
                let gradient = gradient * scale;
                *first = flushed(betas[0] * *first + share * gradient);
                *second = flushed(betas[1] * *second + (1.0 - betas[1]) * gradient * gradient);
                let divisor = if adaptive { second.sqrt() + epsilon } else { 1.0 };
                *weight = *weight * shrink - rate * *first / divisor;
            }
        });
        *moments = [first, second].map(Tensor::from_primitive::<Flex>);
        Tensor::from_primitive::<Flex>(weight)
    }

    fn portable(self, weight: Tensor<2>, [first, second]: &mut [Tensor<2>; 2], gradient: Tensor<2>) -> Tensor<2> {
        let gradient = gradient * self.scale;
        first.inplace(|first| first * self.betas[0] + gradient.clone() * self.share);
        second.inplace(|second| second * self.betas[1] + gradient.clone() * gradient * (1.0 - self.betas[1]));
        let direction =
            if self.adaptive { first.clone() / (second.clone().sqrt() + self.epsilon) } else { first.clone() };
        weight * self.shrink - direction * self.rate
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Device, matrix};

    #[test]
    fn both_forms_follow_the_textbook_rules() {
        let column = |value: f32| matrix(vec![value; 2], 1, &Device::flex());
        // From 1, at rate 0.1 and decay 0.5, with the gradients 2 and then -1.
        let adam = (0.95 - 0.1) * 0.95 - 0.1 * (0.08 / 0.19) / (0.0496f32 / 0.0199).sqrt();
        let sgd = (0.95 - 0.2) * 0.95 - 0.1 * 0.8;
        for (method, expected) in [(Method::Adam, adam), (Method::Sgd, sgd)] {
            for form in [Rule::fused, Rule::portable] {
                let (mut weight, mut moments) = (column(1.0), [column(0.0), column(0.0)]);
                for (step, gradient) in [(1, 4.0), (2, -2.0)] {
                    let update = Update { weight_decay: 0.5, scale: 0.5, ..Update::new(method, 0.1, step) };
                    weight = form(Rule::new(update, true), weight, &mut moments, column(gradient));
                }
                assert!((values(weight)[0] - expected).abs() < 1e-5, "{method:?}");
            }
        }
    }
}
