//! Counts of rooms or connections, in all and for each address.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::rc::Rc;

use jostle_net::Refusal;

use crate::limits::Most;

pub(crate) struct Quota {
    most: Most,
    in_all: Cell<usize>,
    by_network: RefCell<HashMap<IpAddr, usize>>,
}

/// One of a [`Quota`], which is given back when this is dropped.
pub(crate) struct Permit {
    quota: Rc<Quota>,
    network: Option<IpAddr>,
}

impl Quota {
    pub(crate) fn new(most: Most) -> Rc<Self> {
        Rc::new(Self { most, in_all: Cell::new(0), by_network: RefCell::default() })
    }

    pub(crate) fn used(&self) -> usize {
        self.in_all.get()
    }

    /// Takes one for an address. With none, it counts only towards the total.
    pub(crate) fn take(self: &Rc<Self>, address: Option<IpAddr>) -> Result<Permit, Refusal> {
        if self.used() >= self.most.in_all {
            return Err(Refusal::RelayFull);
        }
        let network = address.map(network_of);
        if let Some(network) = network {
            let mut by_network = self.by_network.borrow_mut();
            let count = by_network.entry(network).or_default();
            if *count >= self.most.per_address {
                return Err(Refusal::AddressFull);
            }
            *count += 1;
        }
        self.in_all.update(|count| count + 1);
        Ok(Permit { quota: self.clone(), network })
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.quota.in_all.update(|count| count - 1);
        let mut by_network = self.quota.by_network.borrow_mut();
        if let Some(network) = self.network
            && let Some(count @ 2..) = by_network.remove(&network)
        {
            by_network.insert(network, count - 1);
        }
    }
}

/// A home has all IPv6 addresses that start with the same 64 bits, so they count as one.
fn network_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}
